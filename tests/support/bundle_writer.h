#pragma once

#include "tests/support/made_up.h"
#include "tests/support/plist_writer.h"

#include <map>

/// Writes made-up `.trace` bundles, in the layouts that real ones have. No Mac recorded any of
/// them.
namespace corelane::test {

/// Files by path.
using Files = std::map<std::string, std::string>;

enum class BundleEra {
    Xcode8,  ///< Nothing compressed, no descriptors, packed times, symbols in the form.
    Xcode11, ///< Compressed, with descriptors.
    Xcode16  ///< Whole 64-bit times, symbol archives.
};

/// The stored bits of a cell that has no value.
inline constexpr std::uint64_t kNoValue = ~std::uint64_t{0};

/// The stores of one run, and the values that they refer to.
class RunWriter {
public:
    explicit RunWriter(BundleEra era) : era_(era) {}

    // Each returns what a cell stores for the value.
    std::uint64_t string(const std::string& text);
    std::uint64_t array(const std::vector<std::uint64_t>& items);
    std::uint64_t process(std::uint64_t pid = kAppPid) { return array({pid, string("TODO")}); }
    std::uint64_t threadOf(std::uint64_t tid) { return array({tid, process()}); }
    std::uint64_t backtrace(const std::vector<std::uint64_t>& leafFirst);
    std::uint64_t
    narrative(const std::vector<std::pair<std::string, std::uint64_t>>& typesAndValues);

    /// `columns` is a list of "mnemonic:Type". The time comes first, then any duration, then one
    /// column for the topology's first category. Stores are numbered from 0 as they are added.
    void addStore(const std::string& schema, const std::string& columns,
                  const std::vector<std::vector<std::uint64_t>>& rows);

    void writeTo(Files& files, int run) const;

private:
    BundleEra era_;
    std::vector<std::string> strings_{""};
    std::vector<std::string> types_;
    std::vector<std::vector<std::uint64_t>> arrays_;
    std::vector<std::vector<std::uint64_t>> typedArrays_;
    std::vector<Plist> specs_;
    Files files_;
};

/// The code of the made-up program: `main` and `work`, with `helper` inlined into part of `work`.
inline constexpr std::uint64_t kMainAddress = 0x1'0400'1000;
inline constexpr std::uint64_t kWorkAddress = 0x1'0400'1100;
inline constexpr std::uint64_t kHelperAddress = 0x1'0400'1140;
/// In the shared cache.
inline constexpr std::uint64_t kMemmoveAddress = 0x1'8000'5000;

/// Writes form.template and any symbol archives for these runs, of a Mac with cores EEPP. Thread 1
/// of App is its main thread.
void writeForm(Files& files, BundleEra era, const std::vector<int>& runs);

/// Run 1 of App: three samples, and in the newest era a preempted thread too.
Files usualBundle(BundleEra era = BundleEra::Xcode16);

/// The path of a member of run 1.
std::string storeMember(int store, const std::string& name);

std::string zlibCompressed(std::string_view bytes);
std::string zlibInflated(std::string_view bytes);

std::filesystem::path writeFolder(const Folder& folder, const std::string& name,
                                  const Files& files);

/// A zip, or a tar.gz if the name ends so. Each path gets the prefix.
std::filesystem::path writeArchive(const Folder& folder, const std::string& name,
                                   const std::string& prefix, const Files& files);

std::shared_ptr<const Trace> loadBundle(const Files& files, const LoadOptions& options = {});

std::string littleEndian(std::uint64_t value, std::size_t width);

} // namespace corelane::test
