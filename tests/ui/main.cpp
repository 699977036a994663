#include "tests/support/test.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    // Where Qt keeps settings, for these tests and for the programs that they start.
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", QFile::encodeName(settings.path()));
    const QApplication application(argc, argv);
    corelane::ui::applyTheme(corelane::ui::ThemeChoice::Light);
    return corelane::test::runTests(QApplication::arguments());
}
