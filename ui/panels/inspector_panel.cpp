#include "ui/panels/inspector_panel.h"

#include "ui/panels/inspection_html.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QLabel>

namespace corelane::ui {
namespace {

QString sectionHtml(const QString& title, const std::vector<std::string>& lines) {
    QString html = lines.empty() ? QString()
                                 : "<p style='margin:8px 0 0 0; font-weight:600'>" + title + "</p>";
    for (const std::string& line : lines) {
        html += "<p style='margin:2px 0 0 0'>" + toHtml(line) + "</p>";
    }
    return html;
}

} // namespace

InspectorPanel::InspectorPanel(ViewState& state, QWidget* parent)
    : SidePanel(tr("Selected"), parent), state_(state), text_(makeParagraph()), jobs_(this) {
    text_->setObjectName("inspection");
    add(text_);
    connect(&state, &ViewState::opened, this, &InspectorPanel::refresh);
    connect(&state, &ViewState::selectionChanged, this, &InspectorPanel::refresh);
    connect(&state, &ViewState::momentChanged, this, &InspectorPanel::refresh);
    connect(&jobs_, &JobRunner::failed, this,
            [this](const QString& message) { text_->setText(message.toHtmlEscaped()); });
    onThemeChange(this, [this] {
        if (state_.isOpen()) {
            refresh();
        }
    });
}

void InspectorPanel::refresh() {
    if (const std::optional<Moment>& moment = state_.moment()) {
        jobs_.cancel();
        display(inspect(state_.trace(), *moment));
        return;
    }
    jobs_.start([trace = state_.document()->trace,
                 selection = state_.selection()](Progress&) { return inspect(*trace, selection); },
                [this](const Inspection& inspection) { display(inspection); });
}

void InspectorPanel::display(const Inspection& inspection) {
    QString html = fieldsHtml(inspection, Wrapping::Values);
    if (!inspection.explanation.empty()) {
        html += "<p style='margin-top:6px'>" +
                colored(toHtml(inspection.explanation), theme().muted) + "</p>";
    }
    html += sectionHtml(tr("In Instruments' words"), inspection.narrative) +
            sectionHtml(tr("Stack"), inspection.stack);
    text_->setText(html);
}

} // namespace corelane::ui
