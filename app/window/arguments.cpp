#include "app/window/arguments.h"

#include "core/load/load.h"
#include "core/model/clock.h"

#include <QCommandLineParser>

namespace corelane::ui {
namespace {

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

} // namespace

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

} // namespace corelane::ui
