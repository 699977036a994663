#pragma once

#include "core/model/trace.h"

#include <QMap>
#include <QString>

namespace corelane::test {

/// What a trace gives for the figures of the corpus's text/EXPECTED.tsv, under that file's names.
struct TextFigures {
    QMap<QString, double> numbers;
    /// For figures such as "top_leaf": the amount of every candidate.
    QMap<QString, QMap<QString, double>> rankings;
    QMap<QString, QString> texts;
};

TextFigures textFiguresOf(const Trace& trace);

} // namespace corelane::test
