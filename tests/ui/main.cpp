#include "tests/support/test.h"
#include "ui/theme/theme.h"

#include <QApplication>

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    corelane::ui::applyTheme(corelane::ui::ThemeChoice::Light);
    return corelane::test::runTests(QApplication::arguments());
}
