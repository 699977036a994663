#include "core/base/text.h"
#include "core/load/load.h"
#include "core/model/clock.h"
#include "ui/shell/main_window.h"
#include "ui/shell/remembering.h"
#include "ui/shell/settings.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QScreen>

#include <iostream>

namespace corelane::ui {
namespace {

constexpr int kBadInput = 1;
constexpr int kWrongUsage = 2;

class UsageError : public std::runtime_error {
public:
    explicit UsageError(const QString& message) : std::runtime_error(message.toStdString()) {}
};

struct Arguments {
    std::optional<OpenRequest> request;
    QString screenshot;
    std::optional<QSize> size;
    std::optional<ThemeChoice> theme;
};

void declareOptions(QCommandLineParser& parser) {
    parser.setApplicationDescription(
        "Shows Apple performance traces, and why a program slowed down.");
    parser.addPositionalArgument("INPUT", "Files or folders of one recording.", "[INPUT…]");
    parser.addOptions(
        {{"demo", "Open a simulated App Nap."},
         {"screenshot", "Save the window and exit.", "FILE.png"},
         {"size", "The window's size, such as 1600x1000.", "WxH"},
         {"theme", "light or dark (default: as last chosen, or as the system).", "THEME"},
         {"run", "The run to open (default: the last with data).", "N"},
         {"pid", "The process to open on.", "N"},
         {"cores", "The kind of each core, where the recording lacks it.", "EEEEPPPP"},
         {"tick-rate", "Ticks a second, for a capture that does not say.", "HZ"},
         {"symbols", "A dSYM, a binary, or a folder of them; repeatable.", "PATH"},
         {"load-address", "Where a binary lay, if the recording does not say; repeatable.",
          "PATH=0x…"},
         {"offset", "Move other tools' files later, or earlier: 1.5s, -200ms.", "TIME"},
         {"version", "Print the version."},
         {{"h", "help"}, "Print this help."}});
}

std::optional<int> numberFor(const QCommandLineParser& parser, const QString& option) {
    bool valid = false;
    const int number = parser.value(option).toInt(&valid);
    if (parser.isSet(option) && !valid) {
        throw UsageError("--" + option + " needs a whole number");
    }
    return valid ? std::optional(number) : std::nullopt;
}

SymbolOptions symbolsIn(const QCommandLineParser& parser, std::optional<Pid> pid) {
    SymbolOptions symbols;
    for (const QString& path : parser.values("symbols")) {
        symbols.paths.push_back(toPath(path));
    }
    for (const QString& text : parser.values("load-address")) {
        std::optional<LoadAddress> given = LoadAddress::parse(toPath(text).string());
        if (!given) {
            throw UsageError(
                "--load-address needs a binary and its address, such as App.dSYM=0x100dd8000");
        }
        given->pid = pid;
        symbols.loadAddresses.push_back(*given);
    }
    return symbols;
}

OpenRequest requestIn(const QCommandLineParser& parser) {
    OpenRequest request{.run = numberFor(parser, "run"),
                        .coreKinds = parser.value("cores").toStdString(),
                        .tickRate = parseTickRate(parser.value("tick-rate").toStdString())};
    for (const QString& path : parser.positionalArguments()) {
        request.paths.push_back(toPath(path));
    }
    if (const std::optional<int> pid = numberFor(parser, "pid")) {
        request.pid = static_cast<Pid>(*pid);
    }
    request.symbols = symbolsIn(parser, request.pid);
    if (parser.isSet("cores") && !isCoreKindList(request.coreKinds)) {
        throw UsageError("--cores needs one capital letter for each core, such as EEEEPPPP");
    }
    if (parser.isSet("tick-rate") && !request.tickRate) {
        throw UsageError("--tick-rate needs a number of ticks a second, such as 24000000");
    }
    const std::optional<Nanos> offset = parseOffset(parser.value("offset").toStdString());
    if (parser.isSet("offset") && !offset) {
        throw UsageError("--offset needs a time, such as 1.5s or -200ms");
    }
    request.offset = offset.value_or(0ns);
    if (parser.isSet("demo") && !request.paths.empty()) {
        throw UsageError("give either --demo or input files");
    }
    return request;
}

QSize sizeIn(const QString& text) {
    constexpr int kLargest = 16384;
    const QSize size(text.section('x', 0, 0).toInt(), text.section('x', 1).toInt());
    if (size.isEmpty() || size.width() > kLargest || size.height() > kLargest) {
        throw UsageError("--size needs a width and a height, such as 1600x1000");
    }
    return size;
}

Arguments argumentsIn(const QCommandLineParser& parser) {
    Arguments arguments;
    if (const OpenRequest request = requestIn(parser);
        parser.isSet("demo") || !request.paths.empty()) {
        arguments.request = request;
    }
    arguments.screenshot = parser.value("screenshot");
    if (parser.isSet("size")) {
        arguments.size = sizeIn(parser.value("size"));
    }
    if (const QString theme = parser.value("theme"); theme == "light" || theme == "dark") {
        arguments.theme = theme == "dark" ? ThemeChoice::Dark : ThemeChoice::Light;
    } else if (parser.isSet("theme")) {
        throw UsageError("--theme is light or dark");
    }
    return arguments;
}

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
    if (!hasDisplay()) {
        if (arguments.screenshot.isEmpty()) {
            throw UsageError("there is no display. Use --screenshot FILE.png, or corelane-cli");
        }
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    qInstallMessageHandler(printUnlessAboutHints);
    const QApplication application(argc, argv);
    QApplication::setApplicationName("Corelane");
    QApplication::setDesktopFileName("org.corelane.Corelane");
    // A screenshot looks the same whatever was last chosen, and leaves no mark in the settings.
    const bool isInteractive = arguments.screenshot.isEmpty();
    applyTheme(arguments.theme.value_or(isInteractive ? settings::theme() : ThemeChoice::System));

    MainWindow window;
    constexpr QSize kUsualSize(1600, 1000);
    const QSize screen = QApplication::primaryScreen()->availableSize();
    window.resize(isInteractive ? kUsualSize.boundedTo(screen) : kUsualSize);
    if (isInteractive) {
        rememberUse(window);
    }
    if (arguments.size) {
        window.setWindowState(Qt::WindowNoState);
        window.resize(*arguments.size);
    }
    window.show();
    if (arguments.request) {
        window.loader().open(*arguments.request);
    }
    return isInteractive ? QApplication::exec() : saveScreenshot(window, arguments.screenshot);
}

/// The arguments are read before Qt looks for a display, so that --help works without one.
int run(int argc, char** argv) {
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
    }
}
