#pragma once

#include <cstdint>
#include <string_view>

namespace corelane {

/// What a system call or a trap is for, as far as a wait in it or its result can tell.
enum class CallKind : std::uint8_t {
    Other,
    /// Reads or writes whatever its descriptor is, and returns the size.
    Transfer,
    FileTransfer,
    SocketTransfer,
    OpenFile,
    OpenSocket,
    Accept,
    Close,
    File,
    Socket,
    Lock,
    /// A semaphore may guard something, or only announce work.
    Semaphore,
    ConditionVariable,
    UserLock,
    Sleep,
    /// select and poll, which with no descriptors only sleep.
    Select,
    Poll,
    AwaitWork,
    Message
};

/// Takes the kernel's spelling and Instruments' alike.
CallKind kindOfCall(std::string_view name);

constexpr bool returnsSize(CallKind kind) {
    return kind == CallKind::Transfer || kind == CallKind::FileTransfer ||
           kind == CallKind::SocketTransfer;
}

} // namespace corelane
