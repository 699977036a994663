#include "tests/support/made_up_binary.h"

#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QRegularExpression>
#include <QStandardPaths>

#include <fstream>
#include <sstream>

namespace corelane::test {
namespace {

namespace fs = std::filesystem;

constexpr int kHex = 16;
constexpr unsigned kWorkers = 2;

QString qtPath(const fs::path& path) {
    return qt(path.string());
}

QStringList debugFlags(DebugInfo info) {
    switch (info) {
    case DebugInfo::None:
        return {};
    case DebugInfo::LinesOnly:
        return {"-gdwarf-4", "-gline-tables-only"};
    case DebugInfo::Dwarf4:
        return {"-gdwarf-4"};
    case DebugInfo::Dwarf5:
    case DebugInfo::Dwarf5InBinary:
        break;
    }
    return {"-gdwarf-5"};
}

/// The linker drops debug sections, but keeps and relocates them as plain data of another segment.
void keepDwarfIn(const fs::path& object) {
    constexpr std::size_t kFlagsAfterSegmentName = 48;
    constexpr std::string_view kSegmentName{"__DWARF\0", 8};
    std::string bytes = contentsOf(object);
    for (std::size_t at = bytes.find(kSegmentName); at != std::string::npos;
         at = bytes.find(kSegmentName, at)) {
        bytes.replace(at, kSegmentName.size() - 1, "__NOTES");
        bytes.replace(at + kFlagsAfterSegmentName, 4, 4, '\0');
    }
    std::ofstream(object, std::ios::binary) << bytes;
}

fs::path compile(const fs::path& folder, const BinaryRecipe& recipe) {
    const fs::path stem = folder / (recipe.name + "-" + recipe.architecture);
    const QString source = qtPath(stem) + ".cpp";
    const QString object = qtPath(stem) + ".o";
    std::ofstream(source.toStdString()) << recipe.source;
    const QString target = "--target=" + qt(recipe.architecture) + "-apple-macos12";
    const QStringList flags = QStringList{target,
                                          "-O1",
                                          "-nostdinc",
                                          "-nostdinc++",
                                          "-fno-exceptions",
                                          "-fno-optimize-sibling-calls",
                                          "-fno-stack-protector",
                                          "-fdebug-compilation-dir=/made-up",
                                          "-fdebug-prefix-map=" + qtPath(folder) + "=/made-up"} +
                              debugFlags(recipe.debugInfo);
    runTool("clang", flags + QStringList{"-c", source, "-o", object});
    if (recipe.debugInfo == DebugInfo::Dwarf5InBinary) {
        keepDwarfIn(object.toStdString());
    }
    return object.toStdString();
}

void link(const fs::path& object, const fs::path& binary, const BinaryRecipe& recipe) {
    QStringList arguments{
        "-arch", qt(recipe.architecture), "-platform_version", "macos", "12.0", "12.0",
        "-o",    qtPath(binary),          qtPath(object)};
    arguments << "-oso_prefix" << qtPath(fs::canonical(object.parent_path()));
    if (recipe.kind == BinaryKind::Library) {
        arguments << "-dylib";
    } else if (recipe.kind == BinaryKind::Kernel) {
        arguments += QString("-rename_section __TEXT __text __TEXT_EXEC __text "
                             "-segprot __TEXT_EXEC rx rx")
                         .split(' ');
    }
    runTool("ld64.lld", arguments + recipe.linkerFlags);
}

void readLoadCommands(MadeUpBinary& binary) {
    const QString text = runTool("llvm-objdump", {"--macho", "-p", qtPath(binary.path)});
    const QString uuid = QRegularExpression("uuid (\\S+)").match(text).captured(1);
    binary.uuid = symbols::Uuid::parse(uuid.toStdString()).value();
    const QRegularExpression segment("segname (\\S+)\\s+vmaddr (\\S+)\\s+vmsize (\\S+)");
    for (const QRegularExpressionMatch& match : segment.globalMatch(text)) {
        binary.segments[match.captured(1).toStdString()] = {
            match.captured(2).toULongLong(nullptr, kHex),
            match.captured(3).toULongLong(nullptr, kHex)};
    }
}

void readInstructions(MadeUpBinary& binary) {
    const QRegularExpression label("^[0-9a-f]+ <_(\\S+)>:");
    const QRegularExpression instruction("^\\s*([0-9a-f]+):\\s+(?:(?:bl|callq)\\s.*<_(\\S+)>)?");
    std::string function;
    std::string callee;
    for (const QString& line :
         runTool("llvm-objdump", {"-d", "--no-show-raw-insn", qtPath(binary.path)}).split('\n')) {
        if (const auto start = label.match(line); start.hasMatch()) {
            function = start.captured(1).toStdString();
        } else if (const auto match = instruction.match(line); match.hasMatch()) {
            const std::uint64_t address = match.captured(1).toULongLong(nullptr, kHex);
            binary.functions[function].push_back(address);
            if (!callee.empty()) {
                binary.returnAddresses[(function + ">").append(callee)] = address;
            }
            callee = match.captured(2).toStdString();
        }
    }
}

} // namespace

std::string_view tileSource() {
    return R"(
volatile int sink;
#line 1 "pixel.h"
static inline __attribute__((always_inline)) void store(int x) {
    sink = x * 3;
    sink = sink + 1;
}
#line 10 "tile.cpp"
template <class T> inline __attribute__((always_inline)) void fill(T count) {
    for (T i = 0; i < count; ++i) {
        store(i);
    }
    sink = 2;
}
extern "C" __attribute__((noinline)) int leaf(int x) {
    sink = x;
    return sink + 7;
}
static __attribute__((noinline)) void blend(int x) {
    fill(x);
    store(leaf(x));
}
struct Tile {
    void render(int x);
};
__attribute__((noinline)) void Tile::render(int x) {
    blend(x);
    store(leaf(x + 1));
}
int main(int count, char**) {
    Tile().render(count);
    return sink;
}
)";
}

std::vector<std::uint64_t> MadeUpBinary::instructions() const {
    std::vector<std::uint64_t> all;
    for (const auto& [name, addresses] : functions) {
        all.insert(all.end(), addresses.begin(), addresses.end());
    }
    return all;
}

QString runTool(const QString& name, const QStringList& arguments, const QByteArray& input) {
    const QString folders = QString(CORELANE_LLVM_PROGRAMS ":") + qEnvironmentVariable("PATH");
    const ProgramResult tool =
        runProcess(QStandardPaths::findExecutable(name, folders.split(':')), arguments, input);
    if (tool.status != 0) {
        qFatal("%s failed or is missing (packaging/install-dependencies.sh installs it): %s",
               qPrintable(name), qPrintable(tool.err));
    }
    return tool.out;
}

MadeUpBinary buildBinary(const fs::path& folder, const BinaryRecipe& recipe) {
    fs::create_directories(folder);
    MadeUpBinary binary;
    binary.path = binary.dsym = binary.dwarf = folder / recipe.name;
    binary.architecture = recipe.architecture;
    const fs::path object = compile(folder, recipe);
    // With no folder and no date in it, a recipe gives the same bytes each time, and so do the
    // tests that damage them.
    qputenv("ZERO_AR_DATE", "1");
    link(object, binary.path, recipe);
    if (recipe.debugInfo != DebugInfo::None && recipe.debugInfo != DebugInfo::Dwarf5InBinary) {
        runTool("dsymutil", {"--oso-prepend-path=" + qtPath(folder), qtPath(binary.path)});
        binary.dsym += ".dSYM";
        binary.dwarf = binary.dsym / "Contents/Resources/DWARF" / recipe.name;
    }
    fs::remove(object);
    readLoadCommands(binary);
    readInstructions(binary);
    return binary;
}

fs::path buildSwiftStandIn(const fs::path& folder) {
    const QByteArray source = R"(
#include <stdio.h>
size_t swift_demangle_getSimplifiedDemangledName(const char* name, char* out, size_t size) {
    return name[0] == '$' ? snprintf(out, size, "demangled %s", name + 2) : 0;
}
)";
    fs::path library = folder / "libswiftDemangle.so";
    runTool("cc", {"-shared", "-fPIC", "-x", "c", "-", "-o", qtPath(library)}, source);
    return library;
}

void stripLocals(const fs::path& binary, const fs::path& copy) {
    fs::create_directories(copy.parent_path());
    runTool("llvm-strip", {"-S", "-x", qtPath(binary), "-o", qtPath(copy)});
}

QStringList askSymbolizer(const MadeUpBinary& binary, const std::vector<std::uint64_t>& addresses,
                          std::uint64_t slide) {
    QByteArray input;
    for (const std::uint64_t address : addresses) {
        input += "0x" + QByteArray::number(static_cast<qulonglong>(address), kHex) + "\n";
    }
    const QString output =
        runTool("llvm-symbolizer",
                {"--no-demangle", "--default-arch=" + qt(binary.architecture),
                 "--adjust-vma=" + QString::number(slide), "--obj=" + qtPath(binary.path)},
                input);
    QStringList answers;
    for (const QString& answer : output.split("\n\n", Qt::SkipEmptyParts)) {
        const QStringList lines = answer.split('\n');
        QStringList frames;
        for (qsizetype i = 0; i + 1 < lines.size(); i += 2) {
            const QString withoutColumn = lines[i + 1].section(':', 0, -2);
            frames << lines[i] + " " + (withoutColumn == "??:0" ? ":0" : withoutColumn);
        }
        answers << frames.join(" < ");
    }
    return answers;
}

QString describe(const symbols::Location& location) {
    QStringList frames;
    for (const symbols::SourceFrame& frame : location.frames) {
        frames << qt(frame.function) + " " + qt(frame.file) + ":" + QString::number(frame.line);
    }
    return frames.join(" < ");
}

std::string contentsOf(const fs::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

Library::Library(const std::vector<fs::path>& paths) : index(kWorkers, notes, progress) {
    for (const fs::path& path : paths) {
        index.addGiven(path);
    }
}

symbols::ImageAnswer Library::resolve(const symbols::ImageRequest& request) const {
    return symbols::resolve(index, {&request, 1}, kWorkers, progress).front();
}

QStringList Library::namesAt(const symbols::ImageRequest& request) const {
    QStringList names;
    for (const symbols::Location& location : resolve(request).locations) {
        names << (location.frames.empty() ? "?" : qt(location.frames.back().function));
    }
    return names;
}

QString Library::said() const {
    QStringList lines;
    for (const Note& note : notes.all()) {
        lines << qt(note.text());
    }
    return lines.join('\n');
}

} // namespace corelane::test
