#pragma once

#include "core/model/trace.h"

#include <QString>

namespace corelane::test {

/// What the model holds, a line for each fact. It names things and never shows their ids, so it is
/// the same however the trace came to be.
QString dumpOf(const Trace& trace);

/// The first line in which two texts differ, or nothing when they are equal.
QString firstDifference(const QString& actual, const QString& expected);

} // namespace corelane::test

#define COMPARE_LINES(actual, expected)                                                            \
    QCOMPARE(corelane::test::firstDifference(actual, expected), QString())
