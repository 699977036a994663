#include "core/import/text/profile.h"

namespace corelane::text {

FrameId internFrame(Catalog& catalog, const FrameText& text) {
    // The model knows a kernel frame by its address, which most tools do not print.
    constexpr std::uint64_t kSomewhereInKernel = ~std::uint64_t{0};
    Frame frame{
        .address = text.address, .symbol = catalog.strings.intern(text.symbol), .role = text.role};
    if (text.inKernel && frame.symbol && !isKernelAddress(frame.address)) {
        frame.address = kSomewhereInKernel;
    }
    if (!text.module.empty()) {
        Image image;
        image.name = catalog.strings.intern(baseName(text.module));
        image.path =
            text.module.starts_with('/') ? catalog.strings.intern(text.module) : StringId();
        frame.image = catalog.stacks.intern(image);
    }
    return catalog.stacks.intern(frame);
}

FrameText parseFrame(std::string_view text) {
    FrameText frame;
    if (const std::size_t tick = text.find('`'); tick != kNowhere) {
        frame.module = text.substr(0, tick);
        text.remove_prefix(tick + 1);
    }
    frame.symbol = withoutOffset(text);
    if (const std::optional<std::uint64_t> address = parseAddress(text)) {
        frame.symbol = {};
        frame.address = *address;
    }
    return frame;
}

bool isKernelModule(std::string_view module) {
    return isAnyOf(module, {"unix", "genunix", "mach_kernel", "kernel"}) ||
           module.starts_with("kernel.");
}

Profile::Profile(Facts& facts, WeightUnit unit, std::uint64_t weightOfOne) : facts_(facts) {
    facts.sampleSource = SampleSource::Totals;
    facts.weightUnit = unit;
    facts.sampling.hasTimes = false;
    if (unit != WeightUnit::Samples && unit != WeightUnit::Events) {
        facts.sampling.weightOfOne = weightOfOne;
    }
}

void Profile::add(Sample sample, std::uint64_t weight) {
    // A total too large for one sample takes several. This much is two years in nanoseconds.
    constexpr std::uint64_t kLargestTotal = Sample::kMaxWeight << 16U;
    // The sum must fit in 64 bits, and a few lines must not fill the memory with samples.
    constexpr std::uint64_t kLargestSum = std::uint64_t{1} << 62U;
    if (weight > kLargestTotal || weight > kLargestSum - sum_) {
        facts_.notes.warn("impossible-weight",
                          "A stack with an impossibly large value was skipped.");
        return;
    }
    sum_ += weight;
    sample.isTally = !facts_.sampling.weightOfOne;
    while (weight > 0) {
        sample.weight = std::min(weight, Sample::kMaxWeight);
        weight -= sample.weight;
        facts_.samples.append(sample);
    }
}

void noteUnstatedUnit(Facts& facts) {
    facts.notes.info("unit-not-stated",
                     facts.file + " does not say what its values count, or whether the threads "
                                  "ran or waited. They are shown as they stand.");
}

void noteCutOffStack(Facts& facts) {
    facts.notes.warn("cut-off", facts.file + " ends inside a stack, which was skipped.");
}

} // namespace corelane::text
