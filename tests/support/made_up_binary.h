#pragma once

#include "core/symbols/resolver.h"

#include <QStringList>

/// Real Mach-O files and dSYMs of made-up programs, built by clang, ld64.lld and dsymutil. What is
/// known of them comes from LLVM's tools, never from the code under test.
namespace corelane::test {

enum class DebugInfo {
    None,
    LinesOnly,
    Dwarf4,
    /// Needs dsymutil 17 or later.
    Dwarf5,
    /// Linked into the binary, since older versions of dsymutil garble DWARF 5.
    Dwarf5InBinary
};

enum class BinaryKind { Program, Library, Kernel };

/// main calls Tile::render, which calls the static blend, and leaf. blend is made of inlined
/// functions two deep, one of them from another file.
std::string_view tileSource();

struct BinaryRecipe {
    std::string name = "App";
    std::string architecture = "arm64";
    DebugInfo debugInfo = DebugInfo::Dwarf4;
    BinaryKind kind = BinaryKind::Program;
    std::string source = std::string(tileSource());
    QStringList linkerFlags{};
};

struct MadeUpBinary {
    std::filesystem::path path;
    /// The bundle and the Mach-O file in it. Both are the binary when it holds its own DWARF.
    std::filesystem::path dsym;
    std::filesystem::path dwarf;
    std::string architecture;
    symbols::Uuid uuid;
    std::map<std::string, symbols::AddressRange> segments;
    /// The addresses of each function's instructions, by its name without the underscore.
    std::map<std::string, std::vector<std::uint64_t>> functions;
    /// For each "caller>callee", the address after the call.
    std::map<std::string, std::uint64_t> returnAddresses;

    std::uint64_t header() const { return segments.at("__TEXT").start; }
    std::uint64_t startOf(const std::string& name) const { return functions.at(name).front(); }
    std::vector<std::uint64_t> instructions() const;
};

inline const std::string kRender = "_ZN4Tile6renderEi";
inline const std::string kBlend = "_ZL5blendi";

/// Builds into the folder, which it makes.
MadeUpBinary buildBinary(const std::filesystem::path& folder, const BinaryRecipe& recipe = {});

/// A library with libswiftDemangle's interface, which turns "$sX" into "demangled X".
std::filesystem::path buildSwiftStandIn(const std::filesystem::path& folder);

/// Runs one of LLVM's programs and returns what it prints. A failure ends the test run.
QString runTool(const QString& name, const QStringList& arguments, const QByteArray& input = {});

/// Copies the binary without its local symbols, as `strip -x` does.
void stripLocals(const std::filesystem::path& binary, const std::filesystem::path& copy);

/// llvm-symbolizer's answers for addresses at that slide, each as `describe` would put it.
QStringList askSymbolizer(const MadeUpBinary& binary, const std::vector<std::uint64_t>& addresses,
                          std::uint64_t slide = 0);

/// "inner file:3 < outer file:9"
QString describe(const symbols::Location& location);

std::string contentsOf(const std::filesystem::path& file);

/// An index of the given paths, with what it had to say about them.
struct Library {
    explicit Library(const std::vector<std::filesystem::path>& paths = {});

    symbols::ImageAnswer resolve(const symbols::ImageRequest& request) const;
    /// The outermost function at each offset, or "?".
    QStringList namesAt(const symbols::ImageRequest& request) const;
    /// A line for each note.
    QString said() const;

    Notes notes;
    Progress progress;
    symbols::SymbolIndex index;
};

} // namespace corelane::test
