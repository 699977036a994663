#include "core/model/schedule/policy.h"

#include "core/base/text.h"

namespace corelane {

std::string describePolicy(const PolicySpan& span) {
    constexpr std::array kClamps{"", "QoS clamp: maintenance", "QoS clamp: background",
                                 "QoS clamp: utility"};
    const Policy& policy = span.policy;
    std::vector<std::string> parts;
    if (policy.napping) {
        parts.emplace_back(span.requestedOnly ? "App Nap requested" : "App Nap");
    }
    if (policy.background) {
        parts.emplace_back(policy.adaptive ? "Background (adaptive daemon)" : "Background");
    }
    if (policy.clamp != QosClamp::None) {
        parts.emplace_back(kClamps[indexOf(policy.clamp)]);
    }
    return join(parts, ", ");
}

} // namespace corelane
