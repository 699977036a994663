#include "tests/support/test.h"

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return corelane::test::runTests(QCoreApplication::arguments());
}
