#include "ui/timeline/short_forms.h"

#include <QRegularExpression>

namespace corelane::ui {
namespace {

constexpr QChar kEllipsis(0x2026);

/// Each with the separators that follow it.
QStringList wordsIn(const QString& name) {
    static const QRegularExpression afterSeparators("(?<=[-._:/ ])(?![-._:/ ])");
    return name.split(afterSeparators, Qt::SkipEmptyParts);
}

/// Whether the form could stand for that name too.
bool couldStandFor(const QString& form, const QString& name) {
    const QStringList parts = form.split(kEllipsis);
    if (!name.startsWith(parts.front()) || !name.endsWith(parts.back())) {
        return false;
    }
    qsizetype from = 0;
    return std::ranges::all_of(parts, [&](const QString& part) {
        const qsizetype at = name.indexOf(part, from);
        from = at + part.size();
        return at >= 0;
    });
}

QString joinedWithGaps(const QStringList& words) {
    QString text;
    for (const QString& word : words) {
        if (!word.isEmpty()) {
            text += word;
        } else if (!text.endsWith(kEllipsis)) {
            text += kEllipsis;
        }
    }
    return text;
}

/// A few letters around the place where the name parts from the one most like it.
QString windowOnDifference(const QString& name, const QStringList& others, qsizetype length) {
    qsizetype shared = 0;
    for (const QString& other : others) {
        shared = std::max<qsizetype>(shared, std::ranges::mismatch(name, other).in1 - name.begin());
    }
    const qsizetype start =
        std::max<qsizetype>(0, std::min(shared - length / 4, name.size() - length));
    return (start > 0 ? QString(kEllipsis) : QString()) + name.mid(start, length) +
           (start + length < name.size() ? QString(kEllipsis) : QString());
}

} // namespace

std::vector<QString> shortFormsOf(const QString& name, const QStringList& others) {
    constexpr qsizetype kMaxWords = 24;
    constexpr qsizetype kKeptAtEachEnd = 5;
    QStringList rivals = others;
    rivals.removeAll(name);
    const auto isAmbiguous = [&rivals](const QString& form) {
        return std::ranges::any_of(
            rivals, [&form](const QString& rival) { return couldStandFor(form, rival); });
    };

    QStringList words = wordsIn(name);
    std::vector<std::pair<qsizetype, qsizetype>> byRarity;
    for (qsizetype i = 0; i < words.size() && words.size() <= kMaxWords; ++i) {
        const auto sharers = std::ranges::count_if(
            rivals, [&](const QString& rival) { return rival.contains(words[i]); });
        if (sharers > 0) {
            byRarity.emplace_back(-sharers, i);
        }
    }
    std::ranges::sort(byRarity);

    std::vector<QString> forms;
    for (const auto& entry : byRarity) {
        QStringList fewer = words;
        fewer[entry.second].clear();
        if (const QString form = joinedWithGaps(fewer);
            form.size() > kKeptAtEachEnd && !isAmbiguous(form)) {
            words = fewer;
            forms.push_back(form);
        }
    }
    // A name that still does not fit loses its middle, so that must not be where it differs.
    const QString last = forms.empty() ? name : forms.back();
    if (last.size() > 2 * kKeptAtEachEnd + 2 &&
        isAmbiguous(last.left(kKeptAtEachEnd) + kEllipsis + last.right(kKeptAtEachEnd))) {
        for (const qsizetype length : {40, 28, 20, 16, 12, 8}) {
            if (length < last.size()) {
                forms.push_back(windowOnDifference(name, rivals, length));
            }
        }
    }
    return forms;
}

} // namespace corelane::ui
