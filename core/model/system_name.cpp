#include "core/model/system_name.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <array>

namespace corelane {
namespace {

struct PlatformSign {
    std::string_view start;
    std::string_view platform;
};

constexpr std::array kFormerNames{PlatformSign{"Mac OS X", "macOS"}, PlatformSign{"OS X", "macOS"},
                                  PlatformSign{"iPhone OS", "iOS"},
                                  PlatformSign{"Watch OS", "watchOS"},
                                  PlatformSign{"Apple TVOS", "tvOS"}};

/// Both names and model identifiers: "Apple Watch Series 9", "Watch7,1".
constexpr std::array kDeviceNames{PlatformSign{"Mac", "macOS"},
                                  PlatformSign{"iMac", "macOS"},
                                  PlatformSign{"VirtualMac", "macOS"},
                                  PlatformSign{"Simulated", "macOS"},
                                  PlatformSign{"iPhone", "iOS"},
                                  PlatformSign{"iPod", "iOS"},
                                  PlatformSign{"iPad", "iPadOS"},
                                  PlatformSign{"Watch", "watchOS"},
                                  PlatformSign{"Apple Watch", "watchOS"},
                                  PlatformSign{"AppleTV", "tvOS"},
                                  PlatformSign{"Apple TV", "tvOS"},
                                  PlatformSign{"RealityDevice", "visionOS"},
                                  PlatformSign{"Apple Vision", "visionOS"}};

const PlatformSign* signAtStartOf(std::string_view text, std::span<const PlatformSign> signs) {
    const auto sign = std::ranges::find_if(
        signs, [text](const PlatformSign& known) { return text.starts_with(known.start); });
    return sign == signs.end() ? nullptr : &*sign;
}

/// A simulator has iOS's processes too, but beside the Mac's, and with higher pids.
bool runsProgramsOfDevice(const Catalog& catalog) {
    const auto hasProcess = [&catalog](std::string_view name) {
        return std::ranges::any_of(catalog.processes(), [&](const Process& process) {
            return catalog.strings[process.name] == name;
        });
    };
    if (hasProcess("WindowServer") || hasProcess("launchd_sim")) {
        return false;
    }
    for (const ImageId image : IdRange<ImageId>(catalog.stacks.imageCount())) {
        if (contains(catalog.strings[catalog.stacks[image].path],
                     "/var/containers/Bundle/Application/")) {
            return true;
        }
    }
    return std::ranges::any_of(catalog.processes(), [&catalog](const Process& process) {
        // A device starts it at boot. On a Mac, such pids are gone before any simulator starts.
        constexpr int kLastPidOfBoot = 100;
        return catalog.strings[process.name] == "backboardd" &&
               numberOf(process.pid) <= kLastPidOfBoot;
    });
}

} // namespace

std::string systemOf(std::string_view target, std::string_view host) {
    target = trim(target);
    host = trim(host);
    if (!contains(target, "Simulator")) {
        return printable(target);
    }
    return printable(fmt::format("{}, {}", host.starts_with("macOS") ? host : "macOS", target));
}

void namePlatform(Trace& trace) {
    std::string& system = trace.info.system;
    if (const PlatformSign* former = signAtStartOf(system, kFormerNames)) {
        system.replace(0, former->start.size(), former->platform);
    }
    if (system.substr(0, system.find_first_of(" ,")).ends_with("OS")) {
        return;
    }
    const PlatformSign* device = signAtStartOf(trace.info.device, kDeviceNames);
    if (device == nullptr && !runsProgramsOfDevice(trace.catalog)) {
        return;
    }
    trace.notes.info("inferred-system",
                     "The recording does not name its system. By its programs, it is iOS or one "
                     "of its relatives.",
                     device == nullptr ? 1 : 0);
    const std::string_view separator = system.empty() ? "" : (isDigit(system[0]) ? " " : ", ");
    system = fmt::format("{}{}{}", device != nullptr ? device->platform : "iOS", separator, system);
}

} // namespace corelane
