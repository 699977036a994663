#include "tests/support/test.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    // Where Qt keeps settings, for these tests and for the programs that they start.
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", QFile::encodeName(settings.path()));
    // Tests read pixels, whatever this desktop's scale.
    for (const char* name : {"QT_SCALE_FACTOR", "QT_SCREEN_SCALE_FACTORS", "QT_FONT_DPI"}) {
        qunsetenv(name);
    }
    const QApplication application(argc, argv);
    corelane::ui::applyTheme(corelane::ui::ThemeChoice::Light);
    return corelane::test::runTests(QApplication::arguments());
}
