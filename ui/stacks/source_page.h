#pragma once

#include "ui/stacks/function_pages.h"

class QPushButton;

namespace corelane::ui {

/// The chosen function's file, with the weight of each line.
class SourcePage : public OneFunctionPage {
    Q_OBJECT

public:
    explicit SourcePage(StackState& stacks);

    /// Asks where the sources are, for a program that was built elsewhere.
    void chooseFolder();

private:
    class Lines;
    struct Listing;

    void showFunction(const std::shared_ptr<const StackProfile>& profile, NameId function) override;
    void showListing(const std::shared_ptr<const Listing>& listing);

    QLabel* caption_;
    QPushButton* chooseFolder_;
    Lines* lines_;
    QString folder_;
    JobRunner jobs_;
};

} // namespace corelane::ui
