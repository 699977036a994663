#pragma once

#include "core/import/instruments/address_stack.h"
#include "core/import/xctrace/elements.h"
#include "core/model/catalog/catalog.h"

namespace corelane::xctrace {

/// Builds stacks from each of the forms in which Xcode 12 to 27 export them.
class StackResolver {
public:
    explicit StackResolver(Catalog& catalog) : catalog_(catalog), addressStacks_(catalog.stacks) {}

    Value binary(const Details& details);
    static Value source(const Details& details, std::span<const Value> children);
    Value frame(const Details& details, std::span<const Value> children);
    Value addressList(const Details& details);
    Value backtrace(const Details& details, std::span<const Value> children);
    /// For a backtrace of frames, whose outer ones may be known already as `base`.
    StackId fromFrames(std::span<const Value> children, StackId base = {});
    Value kperfBacktrace(std::span<const Value> children);

    /// Stacks of addresses do not name their architecture, but only arm64 Macs have core kinds.
    void noteAppleSilicon() { appleSilicon_ = true; }

    void report(Notes& notes);

private:
    StackId fromFragments(const Details& details, std::span<const Value> children);
    std::span<const std::uint64_t> addressesOf(Value list);

    Catalog& catalog_;
    instruments::AddressStackBuilder addressStacks_;
    std::vector<std::vector<std::uint64_t>> addressLists_;
    std::vector<FrameId> frames_;
    bool appleSilicon_ = false;
    bool cutStack_ = false;
};

} // namespace corelane::xctrace
