#include "core/analysis/reports/image_advice.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

/// The words of "macOS 14.5 (23F79)", without any simulator after them. Each is empty when the
/// recording does not give it.
struct System {
    explicit System(std::string_view text) {
        for (const std::string_view word : splitWords(text.substr(0, text.find(',')))) {
            if (word.starts_with('(') && word.ends_with(')')) {
                build = word.substr(1, word.size() - 2);
            } else {
                (isDigit(word.front()) ? version : platform) = word;
            }
        }
    }

    bool isAnotherDevice() const { return platform.ends_with("OS") && platform != "macOS"; }

    std::string_view platform;
    std::string_view version;
    std::string_view build;
};

std::string kernelAdvice(const Trace& trace, const Image& image) {
    const System system(trace.info.system);
    if (system.isAnotherDevice()) {
        return fmt::format("Apple publishes no Kernel Debug Kit for {}.", system.platform);
    }
    std::string advice =
        system.build.empty()
            ? "The Kernel Debug Kit for the build that `sw_vers` prints on the recorded Mac; the "
              "input does not give it."
            : fmt::format("Kernel Debug Kit {0} build {1} (KDK_{0}_{1}.kdk), from Apple's "
                          "developer downloads.",
                          system.version, system.build);
    if (!image.uuid) {
        advice += " The recording does not place the kernel either, so give its load address.";
    } else if (contains(trace.catalog.strings[image.path], ".kext/")) {
        advice += " It has dSYMs for few extensions; a kernel collection has their global names.";
    }
    return advice;
}

std::string systemAdvice(const Trace& trace) {
    const std::string& system = trace.info.system;
    if (System(system).isAnotherDevice()) {
        return fmt::format("Xcode's DeviceSupport folder for {}.", system);
    }
    return fmt::format("The dyld_shared_cache files of {}.",
                       system.empty() ? "the recorded system" : system);
}

} // namespace

std::string whatToFetch(const Trace& trace, const Image& image, bool isKernel) {
    const Catalog& catalog = trace.catalog;
    const ImageSymbols& symbols = catalog.stacks.symbolsOf(image.uuid);
    if (symbols.kind == SymbolFileKind::Dwarf) {
        return {};
    }
    if (isKernel) {
        return kernelAdvice(trace, image);
    }
    if (!image.uuid || symbols.kind == SymbolFileKind::SharedCache) {
        return {};
    }
    const bool isCache = std::ranges::any_of(trace.images, [&image](const ImageLoad& load) {
        return load.isSharedCache && load.uuid == image.uuid;
    });
    if (isCache || isSystemPath(catalog.strings[image.path])) {
        return symbols.kind == SymbolFileKind::None ? systemAdvice(trace) : "";
    }
    return fmt::format("The dSYM{} with UUID {}.",
                       symbols.kind == SymbolFileKind::None ? " or binary" : "",
                       catalog.strings[image.uuid]);
}

} // namespace corelane
