#include "ui/panels/overview_section.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QLabel>
#include <QVBoxLayout>

namespace corelane::ui {

OverviewSection::OverviewSection(ViewState& state)
    : state_(state), text_(makeParagraph()), jobs_(this) {
    text_->setObjectName("overview");
    text_->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 6);
    layout->setSpacing(4);
    layout->addWidget(makeLabel(tr("Overview"), "heading"));
    layout->addWidget(text_);
    hide();

    connect(&state, &ViewState::opened, this, [this] {
        statements_.clear();
        keepsStatements_ = false;
        display();
        compute();
    });
    connect(&state, &ViewState::processViewChanged, this, [this] {
        if (!std::exchange(keepsStatements_, false)) {
            compute();
        }
    });
    connect(text_, &QLabel::linkActivated, this,
            [this](const QString& link) { follow(Statement(statements_.at(link.toUInt()))); });
    onThemeChange(this, [this] { display(); });
}

void OverviewSection::compute() {
    // A process that was only guessed does not narrow what is said of the machine.
    const Document& document = *state_.document();
    const bool isGuess =
        document.firstViewIsGuess && state_.processView().process == document.firstView->process;
    jobs_.start(
        [trace = document.trace, process = isGuess ? ProcessId() : state_.processView().process](
            Progress&) { return overviewOf(*trace, {.process = process}); },
        [this](const std::vector<Statement>& statements) {
            statements_ = statements;
            display();
        });
}

void OverviewSection::display() {
    QString html;
    for (std::size_t i = 0; i < statements_.size(); ++i) {
        html += QString("<p style='margin:4px 0 0 0'>%1 <a href='%2' style='text-decoration:none; "
                        "color:%3'>%4</a></p>")
                    .arg(toHtml(statements_[i].text), QString::number(i), theme().link.name(),
                         tr("Show"));
    }
    text_->setText(html);
    setVisible(!statements_.empty());
}

void OverviewSection::follow(const Statement& statement) {
    const Place& place = statement.place;
    keepsStatements_ = place.process != state_.selection().process;
    state_.selectProcess(place.process);
    state_.selectThread(place.thread);
    state_.selectRange(place.range);
    state_.setSearch(toQt(statement.function));
    if (place.range.empty() && !place.moment) {
        state_.show(state_.extent());
    } else {
        state_.showWithMargin(place.range);
    }
    state_.inspectMoment(place.moment);
    Q_EMIT followed(statement.topic);
}

} // namespace corelane::ui
