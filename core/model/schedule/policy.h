#pragma once

#include "core/base/time.h"
#include "core/model/ids.h"

#include <string>
#include <string_view>

namespace corelane {

/// The highest QoS that a process may have. The values are the kernel's.
enum class QosClamp : std::uint8_t { None, Maintenance, Background, Utility };

/// What the kernel holds against a whole process.
struct Policy {
    bool napping = false;
    /// Darwin background: `taskpolicy -b`, a background launchd job, or an idle adaptive daemon.
    bool background = false;
    /// The background state is that of a daemon that nothing important is waiting for.
    bool adaptive = false;
    QosClamp clamp = QosClamp::None;

    bool operator==(const Policy&) const = default;
};

/// A recorded stretch of one policy, which may be the normal one. Outside them it is unknown.
struct PolicySpan {
    TimeRange range;
    ProcessId process;
    Policy policy;
    /// Only the request was recorded. A nap is not in effect while the process is boosted.
    bool requestedOnly = false;
    /// Seen in the snapshots of a spindump, not in the kernel's events.
    bool fromSpindump = false;
};

/// "App Nap, QoS clamp: utility". Empty for the normal policy.
std::string describePolicy(const PolicySpan& span);

/// The period of an app's life cycle in which none of its threads may run.
inline constexpr std::string_view kSuspendedPeriod = "Suspended";

/// A stretch in which the kernel allowed threads on only these cores, one bit for each.
struct CoreMaskSpan {
    TimeRange range;
    std::uint64_t allowed = 0;

    bool allows(CoreId core) const {
        return core.index() >= 64 || (allowed >> core.index() & 1U) != 0;
    }
};

} // namespace corelane
