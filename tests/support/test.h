#pragma once

#include "core/base/time.h"

#include <QTest>

#include <functional>
#include <memory>
#include <string>

namespace corelane::test {

using TestFactory = std::function<std::unique_ptr<QObject>()>;

bool registerTest(const char* name, TestFactory factory) noexcept;

/// Runs the class that the first argument names, or all. Other arguments go to Qt Test.
int runTests(QStringList arguments);

/// Makes the run count as skipped, not passed. Call it just before QSKIP.
void markSkipped();

inline QString qt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

} // namespace corelane::test

/// Registers a Qt Test class. CMake finds it by this macro at the start of a line.
#define CORELANE_TEST(Class)                                                                       \
    static const bool kRegistered##Class =                                                         \
        corelane::test::registerTest(#Class, [] { return std::make_unique<Class>(); })

/// Shows the end of the text when the part is not in it. The text is worked out once.
#define VERIFY_CONTAINS(text, part)                                                                \
    do {                                                                                           \
        QString verifiedText;                                                                      \
        verifiedText += (text);                                                                    \
        QVERIFY2(verifiedText.contains(part), qPrintable(verifiedText.right(600)));                \
    } while (false)

namespace QTest {

template <>
inline char* toString(const corelane::Nanos& t) {
    return toString(QString("%1 ns").arg(t.count()));
}

template <>
inline char* toString(const corelane::TimeRange& t) {
    return toString(QString("%1 to %2 ns").arg(t.start.count()).arg(t.end.count()));
}

} // namespace QTest
