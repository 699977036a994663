#include "ui/panels/findings_panel.h"

#include "core/analysis/stacks/comparison.h"
#include "core/base/text.h"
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
    return section(QObject::tr("Evidence"), evidence) +
           section(QObject::tr("Ruled out"), htmlOf(finding.ruledOut)) +
           section(QObject::tr("What to do"), advice) +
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
    addAboveTitle(new OverviewSection(state));
    const auto startAfresh = [this] {
        expanded_ = nullptr;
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
    const Diagnosis& diagnosis = state_.diagnosis();
    const Verdict& verdict = *state_.verdict();
    const ProcessId process = state_.processView().process;
    std::vector<const Finding*> findings;
    findings.reserve(diagnosis.findings.size());
    for (const Finding& finding : diagnosis.findings) {
        findings.push_back(&finding);
    }
    std::size_t hidden = 0;
    for (const Finding& finding : diagnosis.minor) {
        const bool shown = finding.process == process || finding.kind == FindingKind::AppNap;
        if (shown) {
            findings.push_back(&finding);
        }
        hidden += shown ? 0 : 1;
    }
    const auto isOwn = [process](const Finding* finding) {
        return finding->process == process;
    };
    if (const auto own = std::ranges::find_if(findings, isOwn);
        own != findings.end() && (expanded_ == nullptr || !isOwn(expanded_))) {
        expanded_ = *own;
    }

    if (diagnosis.findings.empty()) {
        add(makeParagraph(toHtml(describeNoFindings(state_.trace(), diagnosis, verdict))));
    }
    for (std::size_t i = 0; i < findings.size(); ++i) {
        if (i < kMaxCards || findings[i] == expanded_) {
            addFinding(*findings[i], findings[i] == expanded_);
        }
    }
    hidden += findings.size() - std::min(findings.size(), kMaxCards);
    if (hidden > 0) {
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
    if (canCompare(finding)) {
        headline += paragraph(link("compare", tr("Compare its stacks with before"), theme().link));
    }
    if (finding.thread && !finding.range.empty() &&
        state_.trace().threadLaneSource != LaneSource::None) {
        headline += paragraph(link("explain", tr("Explain this"), theme().link));
    }
    QLabel* card = expanded ? makeCard(headline + detailsOf(finding),
                                       limitsPriority(finding.kind) ? "card" : "warningCard")
                            : makeCard(headline, "quietCard");
    connect(card, &QLabel::linkActivated, this,
            [this, &finding](const QString& target) { follow(finding, target); });
    add(card);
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
        QLabel* card = makeCard(html, "quietCard");
        connect(card, &QLabel::linkActivated, this, [advice = gap.howToRecord] { copy(advice); });
        add(card);
    }
}

void FindingsPanel::follow(const Finding& finding, const QString& link) {
    if (link.startsWith("copy/")) {
        copy(finding.advice.at(indexIn(link)));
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
