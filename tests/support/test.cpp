#include "tests/support/test.h"

#include "core/base/worker_thread.h"

#include <pthread.h>
#include <sys/resource.h>

#include <clocale>
#include <map>

namespace corelane::test {
namespace {

std::map<QString, TestFactory>& registry() {
    static std::map<QString, TestFactory> factories;
    return factories;
}

bool skipped = false;

/// The programs that a test starts inherit it.
void lowerLimit(int resource, rlim_t most) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, most);
    if (setrlimit(resource, &limit) != 0) {
        qFatal("A limit cannot be lowered");
    }
}

/// No test gets more stack or open files than a Mac gives, whatever this system would allow.
void imposeLimitsOfAMac() {
    constexpr rlim_t kOpenFiles = 256;
    lowerLimit(RLIMIT_NOFILE, kOpenFiles);
    lowerLimit(RLIMIT_STACK, kWorkerStackSize);
#ifdef __GLIBC__
    constexpr std::size_t kStackUnlessAsked = std::size_t{512} * 1024;
    pthread_attr_t usual;
    pthread_attr_init(&usual);
    pthread_attr_setstacksize(&usual, kStackUnlessAsked);
    if (pthread_setattr_default_np(&usual) != 0) {
        qFatal("The usual stack cannot be made smaller");
    }
    pthread_attr_destroy(&usual);
#endif
}

/// Qt gives the window the user's locale, in which the C library may read "0.5" as 0. So the tests,
/// and the programs that they start, run in such a locale. LocaleTest fails where it is missing.
void useDecimalComma() {
    constexpr const char* kLocale = "de_DE.UTF-8";
    if (qEnvironmentVariableIsSet("LC_ALL")) {
        qputenv("LC_CTYPE", qgetenv("LC_ALL"));
        qunsetenv("LC_ALL");
    }
    if (std::setlocale(LC_NUMERIC, kLocale) != nullptr) {
        qputenv("LC_NUMERIC", kLocale);
    }
}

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
    imposeLimitsOfAMac();
    useDecimalComma();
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
