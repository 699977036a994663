#pragma once

#include <QString>

class QAbstractItemView;

namespace corelane::ui {

struct CopiedRows {
    /// The headings and then each row, with tabs between the columns that are in view.
    QString text;
    qsizetype copied = 0;
    /// More than `copied` when the clipboard would have grown too large.
    qsizetype selected = 0;
};

/// Of any table or tree, fit to paste into a spreadsheet.
CopiedRows selectedRowsOf(const QAbstractItemView& view);

} // namespace corelane::ui
