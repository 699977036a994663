#include "core/import/xctrace/stack_resolver.h"

#include "core/base/text.h"
#include "core/import/instruments/labels.h"

namespace corelane::xctrace {
namespace {

/// The deepest stack kept. The kernel records at most 512 frames of each half.
constexpr std::size_t kMaxAddresses = kMaxChildren;

/// A SourceLine holds the file in its high half and the line in its low half.
constexpr unsigned kFileShift = 32;

/// Return addresses on arm64 all leave one remainder modulo 4. On Intel that is rare.
bool looksLikeArm64(std::span<const std::uint64_t> callers) {
    constexpr std::ptrdiff_t kConvincingCount = 4;
    const auto end = std::ranges::find(callers, 0);
    return end - callers.begin() >= kConvincingCount &&
           std::all_of(callers.begin(), end,
                       [&](std::uint64_t caller) { return caller % 4 == callers.front() % 4; });
}

} // namespace

Value StackResolver::binary(const Details& details) {
    StringPool& strings = catalog_.strings;
    const Image image{strings.intern(details.name), strings.intern(details.path),
                      strings.intern(details.uuid), parseHex(details.address).value_or(0)};
    return Value::of(ValueKind::Image, catalog_.stacks.intern(image));
}

Value StackResolver::source(const Details& details, std::span<const Value> children) {
    const StringId file = children.empty() ? StringId() : children.front().text();
    const auto line = static_cast<std::uint32_t>(parseUnsigned(details.line).value_or(0));
    return {std::uint64_t{file.index()} << kFileShift | line, ValueKind::SourceLine};
}

Value StackResolver::frame(const Details& details, std::span<const Value> children) {
    Frame frame{.address = withoutSignature(parseHex(details.address).value_or(0)),
                .role = details.inlined == "true" ? FrameRole::Inlined : FrameRole::Called};
    // A hex name that differs from the address is the function's start, and groups its frames.
    if (details.name != details.address) {
        frame.symbol = catalog_.strings.intern(details.name);
    }
    for (const Value& child : children) {
        if (child.kind == ValueKind::Image) {
            frame.image = ImageId(child.bits);
        } else if (child.kind == ValueKind::SourceLine) {
            frame.file = StringId(child.bits >> kFileShift);
            frame.line = static_cast<std::uint32_t>(child.bits);
        }
    }
    return Value::of(ValueKind::Frame, catalog_.stacks.intern(frame));
}

Value StackResolver::addressList(const Details& details) {
    std::vector<std::uint64_t> addresses;
    for (const std::string_view word : splitWords(details.text)) {
        const std::optional<std::uint64_t> address = parseUnsigned(word);
        if (!address) {
            return {};
        }
        addresses.push_back(*address);
    }
    addressLists_.push_back(std::move(addresses));
    return {addressLists_.size() - 1, ValueKind::AddressList};
}

Value StackResolver::backtrace(const Details& details, std::span<const Value> children) {
    const auto has = [children](ValueKind kind) {
        return std::ranges::find(children, kind, &Value::kind) != children.end();
    };
    if (has(ValueKind::Frame)) {
        return Value::of(ValueKind::Stack, fromFrames(children));
    }
    if (has(ValueKind::AddressList)) {
        return Value::of(ValueKind::Stack, fromFragments(details, children));
    }
    // Xcode 26.4 wraps a whole backtrace, with a number of unknown meaning after it.
    return Value::of(ValueKind::Stack, children.empty() ? StackId() : children.front().stack());
}

StackId StackResolver::fromFrames(std::span<const Value> children, StackId base) {
    frames_.clear();
    for (const Value& child : children) {
        if (child.kind == ValueKind::Frame) {
            frames_.emplace_back(child.bits);
        } else if (child.kind == ValueKind::Absent) {
            // Leaving it out would show a call that never happened.
            const Frame lost{.symbol = catalog_.strings.intern("[unknown]")};
            frames_.push_back(catalog_.stacks.intern(lost));
        }
    }
    return catalog_.stacks.intern(frames_, base);
}

/// Before Xcode 14.3: lists of addresses to be joined, of which only the leaf is named.
StackId StackResolver::fromFragments(const Details& details, std::span<const Value> children) {
    std::vector<std::uint64_t> addresses;
    std::size_t firstFragmentSize = 0;
    std::size_t fragments = 0;
    for (const Value& child : children) {
        const std::span<const std::uint64_t> fragment = addressesOf(child);
        if (!fragment.empty() && addresses.size() >= kMaxAddresses) {
            cutStack_ = true;
        } else if (!fragment.empty()) {
            firstFragmentSize = fragments++ == 0 ? fragment.size() : firstFragmentSize;
            addresses.insert(addresses.end(), fragment.begin(), fragment.end());
        }
    }
    if (addresses.empty()) {
        return {};
    }

    instruments::AddressStack stack{
        .leaf = addresses.front(),
        .leafName = catalog_.strings.intern(instruments::leafNameIn(details.fmt)),
        .callers = std::span(addresses).subspan(1)};
    if (firstFragmentSize == 2 && fragments > 1) {
        stack.linkRegister = addresses[1];
        stack.callers = stack.callers.subspan(1);
    }
    if (appleSilicon_ || looksLikeArm64(stack.callers)) {
        stack.leaf = addressStacks_.alignedLeaf(stack.leaf);
    }
    return addressStacks_.intern(stack);
}

/// The raw form: the callers, the program counter, and perhaps the link register, in that order.
Value StackResolver::kperfBacktrace(std::span<const Value> children) {
    instruments::AddressStack stack;
    bool hasLeaf = false;
    for (const Value& child : children) {
        if (child.kind == ValueKind::AddressList) {
            stack.callers = addressesOf(child);
        } else if (child.kind == ValueKind::Address && !std::exchange(hasLeaf, true)) {
            stack.leaf = child.bits;
        } else if (child.kind == ValueKind::Address && !stack.linkRegister) {
            stack.linkRegister = child.bits;
        }
    }
    // Without registers, the list is only the program counter again.
    if (!stack.linkRegister && !stack.callers.empty() && stack.callers.front() == stack.leaf) {
        stack.callers = stack.callers.subspan(1);
    }
    return Value::of(ValueKind::Stack, addressStacks_.intern(stack));
}

std::span<const std::uint64_t> StackResolver::addressesOf(Value list) {
    if (list.kind != ValueKind::AddressList) {
        return {};
    }
    const std::span addresses(addressLists_[list.bits]);
    cutStack_ = cutStack_ || addresses.size() > kMaxAddresses;
    return addresses.first(std::min(addresses.size(), kMaxAddresses));
}

void StackResolver::report(Notes& notes) {
    addressStacks_.report(notes);
    notes.warn("stack-too-deep",
               "A stack has more than " + countOf(kMaxAddresses, "frame") +
                   ", and lost its outermost.",
               std::exchange(cutStack_, false) ? 1 : 0);
}

} // namespace corelane::xctrace
