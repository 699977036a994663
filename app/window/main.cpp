#include "app/window/arguments.h"
#include "core/load/input_guard.h"
#include "ui/shell/application.h"
#include "ui/shell/main_window.h"
#include "ui/shell/saved_layout.h"
#include "ui/shell/settings.h"
#include "ui/state/headroom.h"
#include "ui/theme/theme.h"

#include <QCommandLineParser>
#include <QScreen>

#include <iostream>

namespace corelane::ui {
namespace {

constexpr int kBadInput = 1;
constexpr int kWrongUsage = 2;

bool hasDisplay() {
#ifdef Q_OS_MACOS
    return true;
#else
    return !qEnvironmentVariableIsEmpty("DISPLAY") ||
           !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#endif
}

/// Qt's offscreen platform warns of each window hint that it cannot pass on.
void printUnlessAboutHints(QtMsgType type, const QMessageLogContext& context,
                           const QString& message) {
    if (!message.startsWith("This plugin does not support")) {
        std::cerr << qFormatLogMessage(type, context, message).toStdString() << '\n';
    }
}

int saveScreenshot(MainWindow& window, const QString& file) {
    QString failure;
    const auto connection =
        QObject::connect(&window.loader(), &Loader::failed,
                         [&failure](const QString& message) { failure = message; });
    while (!window.isSettled()) {
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    QObject::disconnect(connection);
    // Each round lets one more level of nested layouts settle.
    constexpr int kLayoutRounds = 4;
    for (int round = 0; round < kLayoutRounds; ++round) {
        QApplication::processEvents();
    }
    if (failure.isEmpty() && !window.grab().save(file, "PNG")) {
        failure = file + ": cannot be written";
    }
    if (!failure.isEmpty()) {
        std::cerr << "error: " << failure.toStdString() << '\n';
    }
    return failure.isEmpty() ? 0 : kBadInput;
}

int runWindow(int argc, char** argv, const Arguments& arguments) {
    if (arguments.request) {
        refuseToOverwriteInput(toPath(arguments.screenshot), arguments.request->paths);
    }
    if (!hasDisplay()) {
        if (arguments.screenshot.isEmpty()) {
            throw UsageError("there is no display. Use --screenshot FILE.png, or corelane-cli");
        }
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    qInstallMessageHandler(printUnlessAboutHints);
    const Application application(argc, argv);
    QApplication::setApplicationName("Corelane");
    QApplication::setDesktopFileName("org.corelane.Corelane");
    // A screenshot looks the same whatever was last chosen, and leaves no mark in the settings.
    const bool isInteractive = arguments.screenshot.isEmpty();
    applyTheme(arguments.theme.value_or(isInteractive ? settings::theme() : ThemeChoice::System));

    MainWindow window;
    QObject::connect(&application, &Application::ranOutOfMemory, &window,
                     &MainWindow::reportOutOfMemory);
    window.resize(isInteractive ? firstWindowSize(QApplication::primaryScreen()->availableSize())
                                : kUsualWindowSize);
    if (isInteractive) {
        keepLayoutInSettings(window);
    }
    if (arguments.size) {
        window.setWindowState(Qt::WindowNoState);
        window.resize(*arguments.size);
    }
    window.show();
    if (arguments.request) {
        // The window gets the memory for its pixels before the load can take it.
        QApplication::processEvents();
        window.loader().open(*arguments.request);
    }
    return isInteractive ? QApplication::exec() : saveScreenshot(window, arguments.screenshot);
}

/// The arguments are read before Qt looks for a display, so that --help works without one.
int run(int argc, char** argv) {
    shareOneHeapIfLimited();
    QCommandLineParser parser;
    declareOptions(parser);
    {
        const QCoreApplication headless(argc, argv);
        if (!parser.parse(QCoreApplication::arguments())) {
            throw UsageError(parser.errorText());
        }
        if (parser.isSet("help") || parser.isSet("version")) {
            std::cout << (parser.isSet("help") ? parser.helpText().toStdString()
                                               : "corelane " CORELANE_VERSION "\n");
            return 0;
        }
    }
    return runWindow(argc, argv, argumentsIn(parser));
}

} // namespace
} // namespace corelane::ui

int main(int argc, char** argv) {
    try {
        return corelane::ui::run(argc, argv);
    } catch (const corelane::ui::UsageError& error) {
        std::cerr << "error: " << error.what() << "\nRun with --help for more information.\n";
        return corelane::ui::kWrongUsage;
    } catch (const std::bad_alloc&) {
        std::cerr << "error: out of memory\n";
        return corelane::ui::kBadInput;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return corelane::ui::kBadInput;
    }
}
