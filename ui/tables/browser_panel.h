#pragma once

#include "core/analysis/tables/table_rows.h"
#include "ui/tables/table_panel.h"

class QComboBox;

namespace corelane::ui {

/// Any table of the recording or of the model: its selected rows, or those grouped by a column.
class BrowserPanel : public TablePanel {
    Q_OBJECT

public:
    explicit BrowserPanel(ViewState& state);

    QString fileName() const override;

private:
    /// It keeps the trace that its grids read.
    struct Tables {
        struct Entry {
            QString name;
            std::shared_ptr<const TableGrid> grid;
        };

        std::shared_ptr<const Trace> trace;
        std::vector<Entry> entries{};
        std::vector<std::string> withoutRows{};
    };

    struct Listing {
        RowSource source;
        std::string caption;
        /// Null for groups.
        std::shared_ptr<const RowList> rows{};
    };

    void compute() override;
    void rearrange() override { invalidate(); }
    void forget() override { rows_.reset(); }
    void showEvent(QShowEvent* event) override;

    void setTables(std::shared_ptr<const Tables> tables);
    void chooseTable();
    void followMoment();
    std::shared_ptr<const TableGrid> chosenGrid() const;

    QComboBox* picker_;
    QComboBox* groupBy_;
    QComboBox* groupOf_;
    /// Null until the tab is first shown for this trace.
    std::shared_ptr<const Tables> tables_;
    /// Null while they are out of date, or grouped.
    std::shared_ptr<const RowList> rows_;
};

/// Whether the recording has a table that only the browser and its own lanes show.
bool hasTableToBrowse(const Trace& trace);

} // namespace corelane::ui
