#include "core/import/kdebug/capture_maps.h"

#include "core/base/text.h"
#include "core/import/bundle/binary_plist.h"

namespace corelane::kdebug {
namespace {

class StackshotReader {
public:
    explicit StackshotReader(Capture& capture) : capture_(capture) {}

    void read(Bytes items) {
        constexpr std::size_t kItemHeaderSize = 16;
        if (items.u32(0) != kBegin) {
            throw DamagedData("it is compressed, or of an unknown kind");
        }
        for (std::uint64_t at = 0; at < items.size() && items.u32(at) != kEnd;) {
            const Bytes data = items.slice(at + kItemHeaderSize, items.u32(at + 4));
            readItem(items.u32(at), items.u64(at + 8), data);
            at += kItemHeaderSize + data.size();
        }
        if (!napping_.empty()) {
            capture_.facts.notes.info("stackshot-nap",
                                      "A snapshot in the capture, of no known time, shows these "
                                      "processes in App Nap: " +
                                          join(napping_, ", ") + ".");
        }
    }

private:
    static constexpr std::uint32_t kBegin = 0x59a25807;
    static constexpr std::uint32_t kEnd = 0xf19158ed;
    static constexpr std::uint32_t kOpenContainer = 0x13;
    static constexpr std::uint32_t kProcessContainer = 0x903;
    static constexpr std::uint32_t kThreadContainer = 0x904;
    static constexpr std::uint32_t kProcess = 0x905;
    static constexpr std::uint32_t kThreadName = 0x909;
    static constexpr std::uint64_t kSuppressedFlag = 0x1000;

    void readItem(std::uint32_t type, std::uint64_t flags, Bytes data) {
        Catalog& catalog = capture_.catalog;
        if (type == kOpenContainer && data.u32(0) == kProcessContainer) {
            process_ = {};
            thread_ = {};
        } else if (type == kOpenContainer && data.u32(0) == kThreadContainer) {
            thread_ = capture_.threads[flags];
            if (thread_ && process_) {
                catalog.assignProcess(thread_, process_);
            }
        } else if (type == kProcess) {
            readProcess(data);
        } else if (type == kThreadName && thread_) {
            catalog.nameThread(thread_, data.text(), NameSource::Kernel);
        }
    }

    void readProcess(Bytes data) {
        process_ = capture_.threads.process(data.u32(84));
        if (!process_) {
            return;
        }
        capture_.catalog.nameProcess(process_, data.slice(88, 32).text(), NameSource::Kernel);
        if ((data.u64(8) & kSuppressedFlag) != 0) {
            napping_.push_back(capture_.catalog.labelOf(process_));
        }
    }

    Capture& capture_;
    ProcessId process_;
    ThreadId thread_;
    std::vector<std::string> napping_;
};

} // namespace

void readThreadMap(Bytes entries, Capture& capture) {
    Catalog& catalog = capture.catalog;
    std::map<ProcessId, ThreadId> oldest;
    for (std::size_t at = 0; at + kThreadEntrySize <= entries.size(); at += kThreadEntrySize) {
        const ThreadId thread = capture.threads[entries.u64(at)];
        capture.threads.describe(thread, entries.u32(at + 8), entries.slice(at + 12, 20).text());
        if (thread && catalog[thread].process) {
            ThreadId& first = oldest[catalog[thread].process];
            first = !first || catalog[thread].tid < catalog[first].tid ? thread : first;
        }
    }
    for (const auto& entry : oldest) {
        catalog.markOldestThread(entry.second);
    }
}

void readCpuMap(Bytes map, Capture& capture) {
    constexpr std::size_t kNameOffset = 8;
    constexpr std::uint32_t kCoprocessorFlag = 1;
    const std::size_t count = map.u32(4);
    const std::size_t entrySize = count > 0 ? (map.size() - kCpuMapHeaderSize) / count : 0;
    if (entrySize <= kNameOffset || count > Catalog::kMaxCores) {
        throw DamagedData("its count does not fit its size");
    }
    std::vector<bool>& isCoprocessor = capture.facts.raw.isCoprocessor;
    isCoprocessor.assign(Catalog::kMaxCores, true);
    for (std::size_t i = 0; i < count; ++i) {
        const Bytes entry = map.slice(kCpuMapHeaderSize + i * entrySize, entrySize);
        const std::size_t number = entry.u32(0);
        if ((entry.u32(4) & kCoprocessorFlag) == 0 && number < Catalog::kMaxCores) {
            isCoprocessor[number] = false;
            capture.describeCore(number, entry.text(kNameOffset));
            capture.info.coreCount = std::max(capture.info.coreCount, number + 1);
        }
    }
}

void readMachinePlist(Bytes plist, Capture& capture) {
    const bundle::PlistObject machine = bundle::PlistObject::rootOf(plist.view());
    const auto text = [&machine](std::string_view key) {
        return printable(machine[key].text().value_or(""));
    };
    const std::string build = text("os_build");
    capture.info.device = text("hw_model");
    capture.info.system = text("os_version") + (build.empty() ? "" : " (" + build + ")");
    capture.catalog.coresAreAlike =
        capture.catalog.coresAreAlike || text("arch").starts_with("x86");
}

void readStackshot(Bytes items, Capture& capture) {
    StackshotReader(capture).read(items);
}

} // namespace corelane::kdebug
