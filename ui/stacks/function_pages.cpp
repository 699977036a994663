#include "ui/stacks/function_pages.h"

#include "core/model/catalog/short_name.h"
#include "ui/theme/text.h"

#include <QBoxLayout>
#include <QLabel>

namespace corelane::ui {
namespace {

void followChosenFunction(FunctionList& list, StackState& stacks) {
    QObject::connect(&list, &FunctionList::chosen, &stacks, &StackState::chooseFunction);
    QObject::connect(&stacks, &StackState::functionChanged, &list,
                     [&list, &stacks] { list.mark(stacks.function()); });
}

} // namespace

FunctionsPage::FunctionsPage(StackState& stacks) : FunctionList(tr("Function")) {
    setObjectName("topFunctions");
    followChosenFunction(*this, stacks);
    connect(this, &FunctionList::opened, this,
            [&stacks] { stacks.set(&StackSettings::view, StackView::Callers); });
}

void FunctionsPage::display(std::shared_ptr<const StackProfile> profile) {
    FunctionList::display(profile, topFunctions);
}

OneFunctionPage::OneFunctionPage(StackState& stacks)
    : stacks_(stacks), list_(new FunctionList(tr("Function"), {"self_share", "self_change"})) {
    setHandleWidth(1);
    setChildrenCollapsible(false);
    addWidget(list_);
    setFocusProxy(list_);
    followChosenFunction(*list_, stacks);
    connect(&stacks, &StackState::functionChanged, this, &OneFunctionPage::showChosen);
    connect(list_, &FunctionList::filled, this, [this] {
        const std::optional<FunctionName> first = list_->first();
        if (first && !stacks_.function()) {
            stacks_.chooseFunction(*first);
        }
    });
}

void OneFunctionPage::setDetail(QWidget* detail) {
    constexpr int kListShare = 300;
    constexpr int kDetailShare = 700;
    detail_ = detail;
    addWidget(detail);
    setSizes({kListShare, kDetailShare});
}

void OneFunctionPage::display(std::shared_ptr<const StackProfile> profile) {
    profile_ = std::move(profile);
    list_->display(profile_, topFunctions);
    showChosen();
}

void OneFunctionPage::showChosen() {
    const std::optional<FunctionName>& chosen = stacks_.function();
    const bool isEmpty = profile_ && !profile_->whyEmpty.empty();
    const NameId function =
        profile_ && chosen && !isEmpty ? profile_->tree.shape().names().find(*chosen) : NameId();
    detail_->setVisible(!isEmpty); // The list then has the room to say why.
    showFunction(function ? profile_ : nullptr, function);
}

CallersPage::CallersPage(StackState& stacks)
    : OneFunctionPage(stacks), heading_(makeLabel({}, "heading")) {
    const std::vector<std::string> keys{"total", "total_share", "total_after", "total_change"};
    callers_ = new FunctionList(tr("Called by"), keys);
    callees_ = new FunctionList(tr("Calls"), keys);
    callers_->setObjectName("callers");
    callees_->setObjectName("callees");
    heading_->setObjectName("callersHeading");
    heading_->setContentsMargins(9, 2, 9, 2);
    heading_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto* lists = new QSplitter;
    lists->setHandleWidth(1);
    for (FunctionList* list : {callers_, callees_}) {
        lists->addWidget(list);
        connect(list, &FunctionList::opened, &stacks, &StackState::chooseFunction);
        // The menu that opens is about the chosen function, so that must be the row's.
        connect(list, &FunctionList::pointedAt, &stacks, &StackState::chooseFunction);
    }
    auto* detail = new QWidget;
    auto* layout = new QVBoxLayout(detail);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(heading_);
    layout->addWidget(lists, 1);
    setDetail(detail);
}

void CallersPage::showFunction(const std::shared_ptr<const StackProfile>& profile,
                               NameId function) {
    const std::string_view name =
        profile ? profile->tree.shape().names()[function].name : std::string_view();
    heading_->setText(callers_->hasShortNames() ? toQt(shortName(name)) : toQt(name));
    callers_->display(profile,
                      [function](const StackProfile& p) { return callersOf(p, function); });
    callees_->display(profile,
                      [function](const StackProfile& p) { return calleesOf(p, function); });
}

} // namespace corelane::ui
