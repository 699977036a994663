#include "core/symbols/swift_demangler.h"

#include "core/base/paths.h"

#include <dlfcn.h>

#include <cstdlib>

namespace corelane::symbols {
namespace {

namespace fs = std::filesystem;

#ifdef __APPLE__
constexpr const char* kLibraryName = "libswiftDemangle.dylib";
#else
constexpr const char* kLibraryName = "libswiftDemangle.so";
#endif

/// The simplified form leaves out modules and parameter types, as Instruments does.
constexpr const char* kEntryPoint = "swift_demangle_getSimplifiedDemangledName";

std::vector<fs::path> toolchainsOnPath() {

    std::vector<fs::path> toolchains;
    for (const fs::path& folder : foldersOnPath()) {
        std::error_code error;
        const fs::path swift = fs::canonical(folder / "swift", error);
        if (!error && folder.is_absolute()) {
            toolchains.push_back(swift.parent_path().parent_path());
        }
    }
    return toolchains;
}

} // namespace

std::vector<fs::path> SwiftDemangler::usualLibraries() {
    if (const char* chosen = std::getenv("CORELANE_SWIFT_DEMANGLER")) {
        return {chosen};
    }
    std::vector<fs::path> libraries;
    for (const fs::path folder : {"/usr/lib/swift", "/Library/Developer/CommandLineTools/usr/lib",
                                  "/Applications/Xcode.app/Contents/Developer/Toolchains/"
                                  "XcodeDefault.xctoolchain/usr/lib"}) {
        libraries.push_back(folder / kLibraryName);
    }
    for (const fs::path& toolchain : toolchainsOnPath()) {
        libraries.push_back(toolchain / "lib" / kLibraryName);
    }
    return libraries;
}

SwiftDemangler::SwiftDemangler(const std::vector<fs::path>& libraries) {
    for (const fs::path& path : libraries) {
        if (void* handle = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL)) {
            library_.reset(handle, dlclose);
            demangle_ = reinterpret_cast<Demangle>(dlsym(handle, kEntryPoint));
        }
        if (available()) {
            return;
        }
    }
}

std::optional<std::string> SwiftDemangler::readableName(std::string_view symbol) const {
    if (!available()) {
        return std::nullopt;
    }
    constexpr std::size_t kUsualLength = 256;
    const bool hasUnderscore = symbol.starts_with("_$") || symbol.starts_with("__T");
    const std::string bare(symbol.substr(hasUnderscore ? 1 : 0));
    std::string name(kUsualLength, '\0');
    const std::size_t length = demangle_(bare.c_str(), name.data(), name.size());
    if (length >= name.size()) {
        name.resize(length + 1);
        demangle_(bare.c_str(), name.data(), name.size());
    }
    name.resize(length);
    return name.empty() || name == bare ? std::nullopt : std::optional(name);
}

} // namespace corelane::symbols
