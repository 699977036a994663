#pragma once

#include "ui/stacks/function_list.h"
#include "ui/stacks/stack_page.h"
#include "ui/stacks/stack_state.h"

#include <QSplitter>

class QLabel;

namespace corelane::ui {

/// The top functions. Opening one shows its callers and callees.
class FunctionsPage : public FunctionList, public StackPage {
    Q_OBJECT

public:
    explicit FunctionsPage(StackState& stacks);

    void display(std::shared_ptr<const StackProfile> profile) override;
};

/// A short list of the functions, beside what a subclass shows of the chosen one.
class OneFunctionPage : public QSplitter, public StackPage {
    Q_OBJECT

public:
    void display(std::shared_ptr<const StackProfile> profile) override;

protected:
    explicit OneFunctionPage(StackState& stacks);

    /// Takes the rest of the room.
    void setDetail(QWidget* detail);
    /// The profile is null when there is nothing to show.
    virtual void showFunction(const std::shared_ptr<const StackProfile>& profile,
                              NameId function) = 0;
    void showChosen();

private:
    StackState& stacks_;
    FunctionList* list_;
    QWidget* detail_ = nullptr;
    std::shared_ptr<const StackProfile> profile_;
};

/// Who calls the chosen function, and what it calls. Opening a row moves on to that function.
class CallersPage : public OneFunctionPage {
    Q_OBJECT

public:
    explicit CallersPage(StackState& stacks);

private:
    void showFunction(const std::shared_ptr<const StackProfile>& profile, NameId function) override;

    QLabel* heading_;
    FunctionList* callers_;
    FunctionList* callees_;
};

} // namespace corelane::ui
