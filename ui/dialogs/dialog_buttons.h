#pragma once

#include <QDialog>
#include <QDialogButtonBox>

namespace corelane::ui {

/// OK and Cancel, which accept and reject the dialog.
inline QDialogButtonBox* makeDialogButtons(QDialog* dialog) {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    return buttons;
}

} // namespace corelane::ui
