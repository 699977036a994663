#pragma once

#include "core/analysis/overview/summary.h"
#include "core/base/text.h"
#include "tests/support/made_up.h"

#include <QFile>

/// Real recordings belong to other people, so tests read them in place and none is in the project.
namespace corelane::test {

inline std::filesystem::path corpusPath(const QString& name) {
    return std::filesystem::path(CORELANE_CORPUS) / name.toStdString();
}

#define SKIP_WITHOUT_CORPUS()                                                                      \
    if (!std::filesystem::exists(CORELANE_CORPUS)) {                                               \
        markSkipped();                                                                             \
        QSKIP("The corpus of real recordings is not at " CORELANE_CORPUS);                         \
    }

inline QStringList linesOf(const QString& name) {
    QFile file(corpusPath(name));
    return file.open(QFile::ReadOnly)
               ? QString::fromUtf8(file.readAll()).split('\n', Qt::SkipEmptyParts)
               : QStringList();
}

/// One line of an EXPECTED.tsv, by column name. "-" reads as empty.
using Expected = QMap<QString, QString>;

/// Adds a data row for each line of the file.
inline void addExpectedRows(const QString& name) {
    QTest::addColumn<Expected>("expected");
    const QStringList lines = linesOf(name);
    QVERIFY(lines.size() > 1);
    const QStringList columns = lines.front().split('\t');
    for (const QString& line : lines.mid(1)) {
        Expected row;
        for (qsizetype i = 0; i < columns.size(); ++i) {
            const QString value = line.section('\t', i, i);
            row[columns[i]] = value == "-" ? QString() : value;
        }
        QTest::newRow(qPrintable(row["file"] + " " + row.value("run"))) << row;
    }
}

/// From "a=1,b=2".
inline QMap<QString, qint64> totalsIn(const QString& list) {
    QMap<QString, qint64> totals;
    for (const QString& entry : list.split(',', Qt::SkipEmptyParts)) {
        totals[entry.section('=', 0, 0)] = entry.section('=', 1).toLongLong();
    }
    return totals;
}

/// As the references count it: rows that name no thread are included. Empty without thread states.
inline QMap<QString, qint64> timeByState(const Trace& trace) {
    QMap<QString, qint64> totals;
    const std::optional<ThreadTimes> times = summarize(trace, {}).threadTimes;
    for (std::size_t i = 0; times && i < kThreadStateCount; ++i) {
        const auto state = static_cast<ThreadState>(i);
        if (const Nanos time = times->in(state) + trace.timeWithoutThread[i]; time > 0ns) {
            totals[qt(nameOf(state))] = time.count();
        }
    }
    return totals;
}

enum class LeafChoice {
    Innermost,
    /// The function that the innermost was inlined into.
    Called
};

/// The leaf with the most weight, named as the file names it, and that weight.
inline std::pair<QString, qint64> topLeaf(const Trace& trace,
                                          LeafChoice choice = LeafChoice::Innermost) {
    const Catalog& catalog = trace.catalog;
    std::map<std::string, qint64> weights;
    for (const Sample& sample : trace.samples) {
        if (sample.stack) {
            StackId top = sample.stack;
            while (choice == LeafChoice::Called &&
                   catalog.stacks[catalog.stacks[top].frame].role == FrameRole::Inlined) {
                top = catalog.stacks[top].parent;
            }
            const FrameId leaf = catalog.stacks[top].frame;
            const StringId symbol = catalog.stacks[leaf].symbol;
            const std::string name = symbol ? std::string(catalog.strings[symbol])
                                            : formatHex(catalog.stacks[leaf].address);
            weights[name] += static_cast<qint64>(sample.weight);
        }
    }
    const auto top =
        std::ranges::max_element(weights, {}, [](const auto& entry) { return entry.second; });
    return top == weights.end() ? std::pair<QString, qint64>()
                                : std::pair(qt(top->first), top->second);
}

} // namespace corelane::test
