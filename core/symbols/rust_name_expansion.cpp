#include "core/base/bytes.h"
#include "core/symbols/name_expansion.h"

#include <utility>

namespace corelane::symbols {
namespace {

/// Follows the grammar of "v0 Symbol Format" in the rustc book, back references included, and
/// counts the characters that it passes. Throws DamagedData when it cannot go on.
class RustNameWalk {
public:
    RustNameWalk(std::string_view text, std::uint64_t limit) : text_(text), limit_(limit) {}

    std::uint64_t length() {
        enter(&RustNameWalk::path);
        return length_;
    }

private:
    using Rule = void (RustNameWalk::*)();

    /// LLVM gives up at this depth too.
    static constexpr int kDeepest = 500;

    void path() {
        const char tag = take();
        switch (tag) {
        case 'C':
            optionalNumber('s');
            return identifier();
        case 'N':
            take();
            enter(&RustNameWalk::path);
            optionalNumber('s');
            return identifier();
        case 'M':
        case 'X':
            optionalNumber('s');
            enter(&RustNameWalk::path);
            enter(&RustNameWalk::type);
            if (tag == 'X') {
                enter(&RustNameWalk::path);
            }
            return;
        case 'Y':
            enter(&RustNameWalk::type);
            return enter(&RustNameWalk::path);
        case 'I':
            enter(&RustNameWalk::path);
            return list(&RustNameWalk::genericArgument);
        default:
            require(tag == 'B');
            return backReference(&RustNameWalk::path);
        }
    }

    void type() {
        constexpr std::string_view kPathTags = "CNMXYI";
        if (kPathTags.find(next()) != std::string_view::npos) {
            return path();
        }
        const char tag = take();
        switch (tag) {
        case 'A':
            enter(&RustNameWalk::type);
            return enter(&RustNameWalk::constant);
        case 'R':
        case 'Q':
            optionalNumber('L');
            return enter(&RustNameWalk::type);
        case 'S':
        case 'P':
        case 'O':
            return enter(&RustNameWalk::type);
        case 'T':
            return list(&RustNameWalk::type);
        case 'F':
            return signature();
        case 'D':
            binder();
            list(&RustNameWalk::dynamicTrait);
            optionalNumber('L');
            return;
        case 'B':
            return backReference(&RustNameWalk::type);
        default:
            return require(tag >= 'a' && tag <= 'z');
        }
    }

    void genericArgument() {
        if (skip('L')) {
            number();
        } else if (skip('K')) {
            constant();
        } else {
            type();
        }
    }

    void constant() {
        const char tag = take();
        if (tag == 'B') {
            backReference(&RustNameWalk::constant);
        } else if (tag != 'p') {
            while (take() != '_') {
            }
        }
    }

    void signature() {
        binder();
        skip('U');
        if (skip('K') && !skip('C')) {
            identifier();
        }
        list(&RustNameWalk::type);
        enter(&RustNameWalk::type);
    }

    void dynamicTrait() {
        path();
        while (skip('p')) {
            identifier();
            enter(&RustNameWalk::type);
        }
    }

    /// Its number is a count of lifetimes, each of which is printed.
    void binder() { grow(optionalNumber('G')); }

    void identifier() {
        constexpr std::size_t kBase = 10;
        skip('u');
        std::size_t size = 0;
        if (!skip('0')) {
            while (next() >= '0' && next() <= '9') {
                size = size * kBase + static_cast<std::size_t>(take() - '0');
                require(size <= text_.size());
            }
        }
        skip('_');
        grow(size);
        at_ += size;
    }

    void list(Rule item) {
        while (!skip('E')) {
            enter(item);
        }
    }

    void backReference(Rule rule) {
        const std::uint64_t target = number();
        require(target < at_);
        const std::size_t resume = std::exchange(at_, target);
        enter(rule);
        at_ = resume;
    }

    /// "_" is zero. Otherwise it is one less, in base 62, before the "_".
    std::uint64_t number() {
        constexpr std::string_view kDigits =
            "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
        if (skip('_')) {
            return 0;
        }
        std::uint64_t value = 0;
        while (!skip('_')) {
            const std::size_t digit = kDigits.find(take());
            require(digit != std::string_view::npos);
            value = value * kDigits.size() + digit;
        }
        return value + 1;
    }

    std::uint64_t optionalNumber(char tag) { return skip(tag) ? number() : 0; }

    void enter(Rule rule) {
        require(++depth_ <= kDeepest);
        (this->*rule)();
        --depth_;
    }

    char next() const { return at_ < text_.size() ? text_[at_] : '\0'; }

    char take() {
        require(at_ < text_.size());
        grow(1);
        return text_[at_++];
    }

    bool skip(char tag) { return next() == tag && take() == tag; }

    void grow(std::uint64_t characters) {
        require(characters <= limit_ - length_);
        length_ += characters;
    }

    static void require(bool holds) {
        if (!holds) {
            throw DamagedData("a name is malformed or too long");
        }
    }

    std::string_view text_;
    std::uint64_t limit_;
    std::uint64_t length_ = 0;
    std::size_t at_ = 0;
    int depth_ = 0;
};

} // namespace

std::optional<std::uint64_t> expandedRustLength(std::string_view name, std::uint64_t limit) {
    // Back references count from the end of the prefix.
    constexpr std::string_view kPrefix = "_R";
    if (!name.starts_with(kPrefix)) {
        return std::nullopt;
    }
    try {
        return RustNameWalk(name.substr(kPrefix.size()), limit).length();
    } catch (const DamagedData&) {
        return std::nullopt;
    }
}

} // namespace corelane::symbols
