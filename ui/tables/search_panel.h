#pragma once

#include "core/analysis/tables/text_search.h"
#include "ui/tables/table_panel.h"

namespace corelane::ui {

/// The signposts, log messages and other rows that the top bar's search finds.
class SearchPanel : public TablePanel {
    Q_OBJECT

public:
    explicit SearchPanel(ViewState& state);

    std::size_t matchCount() const { return found_ ? found_->matches.count : 0; }

Q_SIGNALS:
    /// Also while the panel is out of view.
    void searched();

private:
    /// It keeps the trace that its rows point into.
    struct Found {
        std::shared_ptr<const Trace> trace;
        TextMatches matches;
    };

    void compute() override;
    void rearrange() override { invalidate(); }
    void forget() override {}
    void search();
    void setFound(std::shared_ptr<const Found> found);

    /// Null without a search.
    std::shared_ptr<const Found> found_;
    JobRunner searches_;
};

} // namespace corelane::ui
