#pragma once

#include "core/analysis/findings/diagnosis.h"
#include "tests/support/test.h"

namespace corelane::test {

inline bool isChecked(const Diagnosis& diagnosis, FindingKind kind) {
    return std::ranges::count(diagnosis.verdict.checked, kind, &Absence::kind) > 0;
}

/// The reason, the advice and its command. Empty unless the kind is listed as not checked.
inline QString whyNotChecked(const Diagnosis& diagnosis, FindingKind kind) {
    const std::vector<NotChecked>& gaps = diagnosis.verdict.notChecked;
    const auto gap = std::ranges::find(gaps, kind, &NotChecked::kind);
    return gap == gaps.end()
               ? QString()
               : qt(gap->reason + " " + gap->howToRecord.text + " " + gap->howToRecord.code);
}

/// The names of their kinds, with spaces between.
template <class Item>
QString kindsIn(const std::vector<Item>& items) {
    QStringList names;
    for (const Item& item : items) {
        names << qt(nameOf(item.kind));
    }
    return names.join(' ');
}

/// A line for the title and for each piece of evidence of the findings of that kind, minor ones
/// too.
inline QString findingsOfKind(const Trace& trace, FindingKind kind) {
    QStringList lines;
    for (const Finding& finding : diagnose(trace, {}, {.listsMinor = true}).findings) {
        if (finding.kind == kind) {
            lines << qt(finding.title);
            for (const Evidence& evidence : finding.evidence) {
                lines << qt(evidence.text);
            }
        }
    }
    return lines.join('\n');
}

/// The kinds that are not in exactly one of the findings of the verdict's process and its lists.
inline QString kindsNotSettledOnce(const Diagnosis& diagnosis) {
    const Verdict& verdict = diagnosis.verdict;
    QStringList names;
    for (std::size_t i = 0; i < kFindingWords.size(); ++i) {
        const auto kind = static_cast<FindingKind>(i);
        const bool isFound = std::ranges::any_of(diagnosis.findings, [&](const Finding& finding) {
            return finding.kind == kind && (!verdict.process || finding.process == verdict.process);
        });
        if ((isFound ? 1 : 0) + std::ranges::count(verdict.checked, kind, &Absence::kind) +
                std::ranges::count(verdict.notChecked, kind, &NotChecked::kind) +
                std::ranges::count(verdict.notApplicable, kind, &Absence::kind) !=
            1) {
            names << qt(nameOf(kind));
        }
    }
    return names.join(' ');
}

} // namespace corelane::test
