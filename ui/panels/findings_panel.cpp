#include "ui/panels/findings_panel.h"

#include "core/analysis/stacks/comparison.h"
#include "core/base/text.h"
#include "core/export/report/report.h"
#include "core/record/host.h"
#include "ui/panels/overview_section.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/timeline/rows/status_rows.h"

#include <QApplication>
#include <QClipboard>
#include <QFontDatabase>
#include <QLabel>
#include <QToolTip>

namespace corelane::ui {
namespace {

/// More cards than this would take long to lay out, and nobody reads them.
constexpr std::size_t kMaxCards = 50;
constexpr std::size_t kMaxOthersNamed = 3;

QString link(const QString& target, const QString& html, const QColor& color) {
    return QString("<a href='%1' style='text-decoration:none; color:%2'>%3</a>")
        .arg(target, color.name(), html);
}

QString paragraph(const QString& html, int spaceAbove = 3) {
    return QString("<p style='margin:%1px 0 0 0'>%2</p>").arg(QString::number(spaceAbove), html);
}

QString section(const QString& title, const QStringList& items) {
    QString html = items.isEmpty()
                       ? QString()
                       : paragraph("<span style='font-weight:600'>" + title + "</span>", 10);
    for (const QString& item : items) {
        html += paragraph(item);
    }
    return html;
}

QStringList htmlOf(const std::vector<std::string>& sentences) {
    QStringList items;
    std::ranges::transform(sentences, std::back_inserter(items), toHtml);
    return items;
}

QStringList htmlOf(const Advice& advice, std::size_t index) {
    if (advice.code.empty()) {
        return {toHtml(advice.text)};
    }
    const QString code = QString("<span style=\"font-family:'%1'; font-size:11px\">%2</span>")
                             .arg(QFontDatabase::systemFont(QFontDatabase::FixedFont).family(),
                                  colored(toHtml(advice.code), theme().muted));
    return {toHtml(advice.text),
            code + " " + link(QString("copy/%1").arg(index), QObject::tr("Copy"), theme().link)};
}

QString headlineOf(const Trace& trace, const Finding& finding) {
    QString scope = toHtml(describeScope(trace, finding)).replace("pid ", "pid&nbsp;");
    scope.front() = scope.front().toUpper();
    QString html =
        paragraph(link("finding",
                       "<span style='font-weight:600'>" + toHtml(finding.title) + "</span>",
                       colorOf(finding)),
                  0) +
        paragraph(colored(scope, theme().muted));
    return finding.effect.empty() ? html : html + paragraph(toHtml(finding.effect), 6);
}

QString detailsOf(const Finding& finding) {
    QStringList evidence;
    for (const Evidence& item : finding.evidence) {
        evidence << link(QString("evidence/%1").arg(evidence.size()), toHtml(item.text),
                         theme().link);
    }
    QStringList advice;
    for (std::size_t i = 0; i < finding.advice.size(); ++i) {
        advice << htmlOf(finding.advice[i], i);
    }
    return section(QObject::tr("Evidence"), evidence) + section(QObject::tr("What to do"), advice) +
           section(QObject::tr("Ruled out"), htmlOf(finding.ruledOut)) +
           section(QObject::tr("Also possible"), htmlOf(finding.alsoPossible));
}

QLabel* makeCard(const QString& html, const char* role) {
    QLabel* card = makeParagraph(html);
    card->setObjectName("card");
    // Selected text would carry the invisible breaks of toHtml into a pasted command.
    card->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    card->setMargin(10);
    card->setIndent(0);
    setRole(card, role);
    return card;
}

struct SortedFindings {
    /// Those of the chosen process; or with none chosen, all that matter.
    std::vector<const Finding*> own;
    std::vector<const Finding*> others;
    std::vector<const Finding*> idleNaps;
    std::size_t lesser = 0;
};

SortedFindings sortOut(const Diagnosis& diagnosis, ProcessId process) {
    SortedFindings sorted;
    for (const Finding& finding : diagnosis.findings) {
        (!process || !finding.process || finding.process == process ? sorted.own : sorted.others)
            .push_back(&finding);
    }
    for (const Finding& finding : diagnosis.minor) {
        if (finding.process == process) {
            sorted.own.push_back(&finding);
        } else if (finding.kind == FindingKind::AppNap) {
            sorted.idleNaps.push_back(&finding);
        } else {
            ++sorted.lesser;
        }
    }
    return sorted;
}

std::size_t indexIn(const QString& link) {
    return link.section('/', 1).toUInt();
}

void copy(const Advice& advice) {
    QApplication::clipboard()->setText(toQt(advice.code));
    QToolTip::showText(QCursor::pos(), QObject::tr("Copied"));
}

} // namespace

FindingsPanel::FindingsPanel(ViewState& state, QWidget* parent)
    : SidePanel(tr("Findings"), parent), state_(state) {
    setCompanion(new OverviewSection(state));
    const auto startAfresh = [this] {
        expanded_ = nullptr;
        unfolded_.clear();
        refresh();
    };
    connect(&state, &ViewState::opened, this, startAfresh);
    connect(&state, &ViewState::diagnosed, this, startAfresh);
    connect(&state, &ViewState::processViewChanged, this, &FindingsPanel::refresh);
    onThemeChange(this, [this] {
        if (state_.document() != nullptr) {
            refresh();
        }
    });
}

void FindingsPanel::refresh() {
    clear();
    if (!state_.verdict()) {
        const QString error = state_.diagnosisError();
        add(makeParagraph(colored(error.isEmpty()
                                      ? tr("Looking for causes…")
                                      : tr("No cause was checked. %1").arg(error.toHtmlEscaped()),
                                  theme().muted)));
        return;
    }
    const Verdict& verdict = *state_.verdict();
    const auto [own, others, idleNaps, lesser] =
        sortOut(state_.diagnosis(), state_.processView().process);
    if (!own.empty() && std::ranges::count(own, expanded_) == 0) {
        expanded_ = own.front();
    }
    setTitleFirst(std::ranges::any_of(
        own, [](const Finding* finding) { return finding->standing != Standing::Slight; }));
    if (own.empty()) {
        add(makeParagraph(toHtml(describeNoFindings(state_.trace(), state_.diagnosis(), verdict))));
    }
    for (std::size_t i = 0; i < own.size(); ++i) {
        if (i < kMaxCards || own[i] == expanded_) {
            addFinding(*own[i], own[i] == expanded_);
        }
    }
    addLinks("elsewhere", others, tr("In other processes:"), kMaxOthersNamed);
    addLinks("idleNaps", idleNaps,
             tr("%1 while idle.").arg(toQt(countOf(idleNaps.size(), "other nap"))), 0);
    if (const std::size_t hidden = lesser + own.size() - std::min(own.size(), kMaxCards);
        hidden > 0) {
        add(makeParagraph(colored(tr("Not shown: %1. Choose a process to see its own.")
                                      .arg(toQt(countOf(hidden, "lesser finding"))),
                                  theme().muted)));
    }
    addCheckSummary(verdict);
    if (listsChecks_) {
        addChecked(groupedByReason(verdict.checked));
        addNotChecked(groupedByAdvice(verdict.notChecked));
    }
}

void FindingsPanel::addLinks(const QString& name, const std::vector<const Finding*>& findings,
                             const QString& lead, std::size_t usual) {
    if (findings.empty()) {
        return;
    }
    const std::size_t shown =
        std::min(findings.size(), unfolded_.contains(name) ? kMaxCards : usual);
    QString html = colored(lead.toHtmlEscaped(), theme().muted);
    for (std::size_t i = 0; i < shown; ++i) {
        html += paragraph(link(QString::number(i), toHtml(findings[i]->title), theme().link));
    }
    if (shown < findings.size()) {
        html += " " +
                (unfolded_.contains(name)
                     ? colored(tr("and %1 more").arg(findings.size() - shown), theme().muted)
                     : link("unfold", shown == 0 ? tr("List them") : tr("List all"), theme().link));
    }
    QLabel* list = makeParagraph(html);
    list->setObjectName(name);
    list->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    connect(list, &QLabel::linkActivated, this, [this, name, findings](const QString& target) {
        if (target == "unfold") {
            unfolded_.insert(name);
            refresh();
        } else {
            follow(*findings.at(target.toUInt()), "finding");
        }
    });
    add(list);
}

void FindingsPanel::addCheckSummary(const Verdict& verdict) {
    QLabel* line = makeParagraph(
        colored(toHtml(describeInOneLine(verdict)), theme().muted) + " " +
        link("checks", listsChecks_ ? tr("Hide the checks") : tr("Show the checks"), theme().link));
    line->setObjectName("checks");
    line->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    connect(line, &QLabel::linkActivated, this, [this] {
        listsChecks_ = !listsChecks_;
        refresh();
    });
    add(line);
}

void FindingsPanel::addFinding(const Finding& finding, bool expanded) {
    QString headline = headlineOf(state_.trace(), finding);
    if (onsetOf(finding) != nullptr) {
        headline += paragraph(link("onset", tr("What changed when it began"), theme().link));
    }
    if (canCompare(finding)) {
        headline += paragraph(link("compare", tr("Compare its stacks with before"), theme().link));
    }
    if (finding.thread && !finding.range.empty() &&
        state_.trace().threadLaneSource != LaneSource::None) {
        headline += paragraph(link("explain", tr("Explain this"), theme().link));
    }
    if (expanded) {
        headline += paragraph(link("markdown", tr("Copy as Markdown"), theme().link));
    }
    QLabel* card = expanded ? makeCard(headline + detailsOf(finding),
                                       limitsPriority(finding.kind) ? "card" : "warningCard")
                            : makeCard(headline, "quietCard");
    connect(card, &QLabel::linkActivated, this,
            [this, &finding](const QString& target) { follow(finding, target); });
    add(card);
}

const Transition* FindingsPanel::onsetOf(const Finding& finding) const {
    const std::vector<Transition>& all = state_.stateHistory().transitions;
    auto change = std::ranges::lower_bound(all, finding.range.start, {}, &Transition::time);
    for (; change != all.end() && change->time == finding.range.start; ++change) {
        if (change->process == finding.process && !change->isRoutine()) {
            return &*change;
        }
    }
    return nullptr;
}

bool FindingsPanel::canCompare(const Finding& finding) const {
    const Document& document = *state_.document();
    const std::vector<ProcessSummary>& processes = document.summary.processes;
    const auto process = std::ranges::find(processes, finding.process, &ProcessSummary::process);
    return process != processes.end() && process->samples.count > 0 &&
           document.trace->sampling.hasTimes && !rangeBefore(finding, state_.diagnosis()).empty();
}

void FindingsPanel::addChecked(const std::vector<AbsenceGroup>& groups) {
    QString html;
    for (const auto& [subjects, reason] : groups) {
        html += paragraph(
            colored(tr("Checked: %1. %2").arg(toHtml(subjects), toHtml(reason)), theme().muted));
    }
    if (!html.isEmpty()) {
        add(makeParagraph(html));
    }
}

void FindingsPanel::addNotChecked(const std::vector<NotCheckedGroup>& gaps) {
    for (const NotCheckedGroup& gap : gaps) {
        const QStringList items = QStringList(toHtml(gap.reasons)) + htmlOf(gap.howToRecord, 0);
        QString html = paragraph("<span style='font-weight:600'>" +
                                     tr("Not checked: %1").arg(toHtml(gap.subjects)) + "</span>",
                                 0);
        for (const QString& item : items) {
            html += paragraph(item);
        }
        const std::optional<record::Suggestion> suggestion =
            record::suggestionFor(gap.howToRecord.code);
        if (suggestion && suggestion->system == record::thisSystem()) {
            html += paragraph(link("record", tr("Record it now…"), theme().link));
        }
        QLabel* card = makeCard(html, "quietCard");
        connect(card, &QLabel::linkActivated, this,
                [this, suggestion, advice = gap.howToRecord](const QString& target) {
                    if (target == "record") {
                        Q_EMIT recordingWanted(*suggestion);
                    } else {
                        copy(advice);
                    }
                });
        add(card);
    }
}

void FindingsPanel::follow(const Finding& finding, const QString& link) {
    if (link.startsWith("copy/")) {
        copy(finding.advice.at(indexIn(link)));
        return;
    }
    if (link == "markdown") {
        copy({"", report::markdownOf(state_.trace(), finding)});
        return;
    }
    if (link == "onset") {
        state_.showTransition(*onsetOf(finding));
        return;
    }
    const bool isEvidence = link.startsWith("evidence/");
    const TimeRange range = isEvidence ? finding.evidence.at(indexIn(link)).range : finding.range;
    state_.selectProcess(finding.process);
    state_.selectThread({});
    state_.selectRange(range);
    if (isEvidence && !range.empty()) {
        state_.showWithMargin(range);
    } else {
        state_.show(state_.extent());
    }
    if (link == "explain") {
        // A finding of several hitches is explained by its worst.
        state_.explain(finding.thread,
                       finding.kind == FindingKind::Hitch ? finding.evidence.front().range : range);
    }
    if (link == "compare") {
        Q_EMIT comparisonWanted(finding);
    }
    if (std::exchange(expanded_, &finding) != &finding &&
        state_.processView().process == finding.process) {
        refresh();
    }
}

} // namespace corelane::ui
