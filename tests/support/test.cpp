#include "tests/support/test.h"

#include <map>

namespace corelane::test {
namespace {

std::map<QString, TestFactory>& registry() {
    static std::map<QString, TestFactory> factories;
    return factories;
}

bool skipped = false;

} // namespace

bool registerTest(const char* name, TestFactory factory) noexcept {
    return registry().emplace(name, std::move(factory)).second;
}

void markSkipped() {
    skipped = true;
}

int runTests(QStringList arguments) {
    constexpr int kSkippedStatus = 77;
    const bool named = arguments.size() > 1 && !arguments[1].startsWith('-');
    const QString wanted = named ? arguments.takeAt(1) : QString();
    if (named && !registry().contains(wanted)) {
        qCritical("There is no test class %s", qPrintable(wanted));
        return 1;
    }
    int failures = 0;
    for (const auto& [name, factory] : registry()) {
        if (!named || name == wanted) {
            failures += QTest::qExec(factory().get(), arguments);
        }
    }
    if (failures > 0) {
        return 1;
    }
    return named && skipped ? kSkippedStatus : 0;
}

} // namespace corelane::test
