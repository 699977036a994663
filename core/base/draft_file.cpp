#include "core/base/draft_file.h"

#include <unistd.h>

#include <array>
#include <csignal>
#include <random>

namespace corelane {
namespace {

constexpr std::size_t kMaxDrafts = 64;

/// A signal handler may take no lock.
std::array<std::atomic<const char*>, kMaxDrafts> draftNames{};

void removeDraftsAndEnd(int number) {
    for (std::atomic<const char*>& slot : draftNames) {
        if (const char* name = slot.exchange(nullptr)) {
            unlink(name);
        }
    }
    std::signal(number, SIG_DFL);
    std::raise(number);
}

void handleEndingSignals() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        // One that is ignored, as under nohup, or handled already, stays so.
        struct sigaction action {};
        if (sigaction(number, nullptr, &action) == 0 && action.sa_handler == SIG_DFL) {
            action.sa_handler = removeDraftsAndEnd;
            sigaction(number, &action, nullptr);
        }
    }
}

} // namespace

DraftFile::DraftFile(const std::filesystem::path& beside)
    : path_(beside.string() + ".part" + std::to_string(std::random_device()())) {
    handleEndingSignals();
    for (std::atomic<const char*>& slot : draftNames) {
        if (const char* unused = nullptr; slot.compare_exchange_strong(unused, path_.c_str())) {
            slot_ = &slot;
            break;
        }
    }
}

DraftFile::~DraftFile() {
    unlink(path_.c_str());
    // If the handler has taken the name, it may be reading it still, and the program is ending.
    while (slot_ != nullptr && slot_->exchange(nullptr) == nullptr) {
        pause();
    }
}

} // namespace corelane
