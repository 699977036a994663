#pragma once

#include "core/import/text/text_input.h"

namespace corelane::text {

/// A frame as a tool prints it. It needs a symbol or an address.
struct FrameText {
    std::string_view symbol{};
    /// The name of a binary, or its path.
    std::string_view module{};
    std::uint64_t address = 0;
    bool inKernel = false;
    FrameRole role = FrameRole::Called;
};

FrameId internFrame(Catalog& catalog, const FrameText& text);

/// Reads "module`symbol+0x1f", "symbol+31" or "0x104d08831".
FrameText parseFrame(std::string_view text);

/// Whether dtrace calls the kernel itself by this name. Its extensions have any name.
bool isKernelModule(std::string_view module);

/// Fills a table with a tool's totals by stack, which have no times.
class Profile {
public:
    /// For a unit that is not a count, `weightOfOne` is the weight of a 1 in the file.
    Profile(Facts& facts, WeightUnit unit, std::uint64_t weightOfOne = 1);

    /// Takes the stack, the thread and the state from `sample`.
    void add(Sample sample, std::uint64_t weight);

private:
    Facts& facts_;
    std::uint64_t sum_ = 0;
};

/// For a tool whose files do not say what they count.
void noteUnstatedUnit(Facts& facts);

/// For a file that ends before the value of its last stack.
void noteCutOffStack(Facts& facts);

} // namespace corelane::text
