#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace corelane::symbols {

/// Swift's own demangler, libswiftDemangle, loaded from a toolchain on this computer.
class SwiftDemangler {
public:
    /// CORELANE_SWIFT_DEMANGLER if it is set; otherwise the library of macOS, of Xcode, and of any
    /// `swift` on the PATH.
    static std::vector<std::filesystem::path> usualLibraries();

    /// Uses the first library that loads.
    explicit SwiftDemangler(const std::vector<std::filesystem::path>& libraries);

    bool available() const { return demangle_ != nullptr; }

    /// None without a library, or when it does not know the symbol.
    std::optional<std::string> readableName(std::string_view symbol) const;

private:
    /// Returns the length of the whole name, even when the buffer is shorter; 0 for no Swift name.
    using Demangle = std::size_t (*)(const char* symbol, char* buffer, std::size_t bufferSize);

    std::shared_ptr<void> library_;
    Demangle demangle_ = nullptr;
};

} // namespace corelane::symbols
