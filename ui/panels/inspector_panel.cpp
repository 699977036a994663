#include "ui/panels/inspector_panel.h"

#include "core/analysis/timeline/meanwhile.h"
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

/// Each thread of the chain of wakers, as a link but for the inspected one.
QString trailHtml(const ViewState& state) {
    QStringList links;
    for (const Moment& moment : state.trail()) {
        const QString name = toHtml(state.trace().catalog.nameOf(threadAt(state.trace(), moment)));
        links << (moment == state.moment()
                      ? "<b>" + name + "</b>"
                      : QString("<a href='%1' style='text-decoration:none; color:%2'>%3</a>")
                            .arg(QString::number(links.size()), theme().link.name(), name));
    }
    return links.isEmpty()
               ? QString()
               : "<p style='margin:0 0 6px 0'>" +
                     links.join(colored(QObject::tr(", woken by "), theme().muted)) + "</p>";
}

} // namespace

InspectorPanel::InspectorPanel(ViewState& state, QWidget* parent)
    : SidePanel(tr("Selected"), parent), state_(state), text_(makeParagraph()), jobs_(this) {
    text_->setObjectName("inspection");
    text_->setTextInteractionFlags(text_->textInteractionFlags() | Qt::LinksAccessibleByMouse);
    add(text_);
    connect(&state, &ViewState::opened, this, &InspectorPanel::refresh);
    connect(&state, &ViewState::selectionChanged, this, &InspectorPanel::refresh);
    connect(&state, &ViewState::momentChanged, this, &InspectorPanel::refresh);
    connect(&state, &ViewState::describedChanged, this, &InspectorPanel::refresh);
    connect(text_, &QLabel::linkActivated, this, [&state](const QString& link) {
        const Moment moment = state.trail().at(link.toUInt());
        state.bringIntoView(timeOf(moment));
        state.reveal(moment);
    });
    connect(&jobs_, &JobRunner::failed, this,
            [this](const QString& message) { text_->setText(message.toHtmlEscaped()); });
    onThemeChange(this, [this] {
        if (state_.isOpen()) {
            refresh();
        }
    });
}

void InspectorPanel::refresh() {
    if (state_.described()) {
        jobs_.cancel();
        display(*state_.described());
        return;
    }
    if (const std::optional<Moment>& moment = state_.moment()) {
        const Inspection inspection = inspect(state_.trace(), *moment);
        display(inspection);
        jobs_.start([trace = state_.document()->trace,
                     moment](Progress&) { return describeMeanwhile(*trace, *moment); },
                    [this, inspection](const std::vector<std::string>& meanwhile) {
                        if (!meanwhile.empty()) {
                            display(inspection, meanwhile);
                        }
                    });
        return;
    }
    jobs_.start([trace = state_.document()->trace,
                 selection = state_.selection()](Progress&) { return inspect(*trace, selection); },
                [this](const Inspection& inspection) { display(inspection); });
}

void InspectorPanel::display(const Inspection& inspection,
                             const std::vector<std::string>& meanwhile) {
    QString html = trailHtml(state_) + fieldsHtml(inspection, Wrapping::Values) +
                   sectionHtml(tr("Meanwhile"), meanwhile);
    if (!inspection.explanation.empty()) {
        html += "<p style='margin-top:6px'>" +
                colored(toHtml(inspection.explanation), theme().muted) + "</p>";
    }
    html += sectionHtml(tr("In Instruments' words"), inspection.narrative) +
            sectionHtml(tr("Stack"), inspection.stack);
    text_->setText(html);
}

} // namespace corelane::ui
