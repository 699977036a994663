#include "core/model/catalog/short_name.h"

#include "core/base/text.h"

#include <array>

namespace corelane {
namespace {

constexpr std::string_view kOperator = "operator";
constexpr std::string_view kAnonymous = "(anonymous namespace)";

bool isWordCharacter(char c) {
    return isDigit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// The length of an operator's name at `at` whose brackets are no brackets, or 0.
std::size_t operatorLength(std::string_view name, std::size_t at) {
    constexpr std::array<std::string_view, 12> kSigns{"<=>", "<<=", ">>=", "->*", "()", "<<",
                                                      ">>",  "<=",  ">=",  "->",  "<",  ">"};
    if (!name.substr(at).starts_with(kOperator) || (at > 0 && isWordCharacter(name[at - 1]))) {
        return 0;
    }
    const std::string_view rest = name.substr(at + kOperator.size());
    // "operator<<int>" is operator< with a template argument.
    if (rest.starts_with("<<") && rest.size() > 2 && isWordCharacter(rest[2])) {
        return kOperator.size() + 1;
    }
    for (const std::string_view sign : kSigns) {
        if (rest.starts_with(sign)) {
            return kOperator.size() + sign.size();
        }
    }
    return 0;
}

/// The position after the bracket that closes the one at `open`, or kNotFound. Inside parentheses
/// an angle bracket may be a comparison, so it does not count.
std::size_t endOfGroup(std::string_view name, std::size_t open) {
    int parentheses = 0;
    int angles = 0;
    for (std::size_t at = open; at < name.size(); ++at) {
        if (const std::size_t length = operatorLength(name, at)) {
            at += length - 1;
        } else if (name[at] == '(' || name[at] == ')') {
            parentheses += name[at] == '(' ? 1 : -1;
        } else if (parentheses == 0 && name[at] == '<') {
            ++angles;
        } else if (parentheses == 0 && name[at] == '>' && name[at - 1] != '-') {
            --angles;
        }
        if (parentheses == 0 && angles == 0) {
            return at + 1;
        }
    }
    return kNotFound;
}

std::size_t afterQualifiers(std::string_view name, std::size_t at) {
    for (const std::string_view qualifier : {" const", " volatile", " &&", " &"}) {
        at += name.substr(at).starts_with(qualifier) ? qualifier.size() : 0;
    }
    return at;
}

/// C++ spells the return type of a function template, and of nothing else.
void dropReturnType(std::string& name) {
    const std::size_t end = std::min(name.find(kOperator), name.size());
    std::size_t start = 0;
    for (const std::string_view phrase : {" block in ", " thunk to "}) {
        if (const std::size_t at = name.rfind(phrase, end); at != kNotFound) {
            start = std::max(start, at + phrase.size());
        }
    }
    for (std::size_t at = end; at-- > start;) {
        if (name[at] == ' ' && name.compare(at + 1, 10, "namespace)") != 0) {
            name.erase(start, at + 1 - start);
            return;
        }
    }
}

class Shortener {
public:
    explicit Shortener(std::string_view name) : name_(name) {}

    std::string run() && {
        while (at_ < name_.size()) {
            step();
        }
        return at_ == kNotFound || result_.empty() ? std::string(name_) : std::move(result_);
    }

private:
    void step() {
        const std::string_view rest = name_.substr(at_);
        if (const std::size_t length = operatorLength(name_, at_)) {
            keep(length);
        } else if (rest.starts_with(kAnonymous)) {
            keep(kAnonymous.size());
        } else if (rest.starts_with("::<") && !rest.starts_with("::<impl ")) {
            at_ = endOfGroup(name_, at_ + 2); // Rust's way to write a function's type arguments.
        } else if (rest.front() == '<' && followsName()) {
            dropTemplateArguments();
        } else if (rest.front() == '(' && followsName()) {
            at_ = endOfGroup(name_, at_);
            at_ = at_ == kNotFound ? kNotFound : afterQualifiers(name_, at_);
        } else if (rest.starts_with("[abi:") && contains(rest, "]")) {
            at_ += rest.find(']') + 1;
        } else {
            keep(1);
        }
    }

    /// A bracket that follows no name is part of one, as in Rust's "<Vec as Drop>::drop".
    bool followsName() const {
        return result_.ends_with("operator<") || result_.ends_with("operator<<") ||
               (std::ranges::any_of(result_, isWordCharacter) &&
                !contains(" :<&", result_.substr(result_.size() - 1)));
    }

    void dropTemplateArguments() {
        at_ = endOfGroup(name_, at_);
        // Swift's generic functions look the same, but its words before a name are no return type.
        const bool isSwift =
            contains(result_, ".") || contains(result_, "#") || result_.starts_with("specialized ");
        if (at_ < name_.size() && name_[at_] == '(' && !isSwift) {
            dropReturnType(result_);
        }
    }

    void keep(std::size_t length) {
        result_ += name_.substr(at_, length);
        at_ += length;
    }

    std::string_view name_;
    std::size_t at_ = 0;
    std::string result_;
};

} // namespace

std::string shortName(std::string_view name) {
    const bool isObjectiveC = contains(name, "-[") || contains(name, "+[");
    return isObjectiveC ? std::string(name) : Shortener(name).run();
}

} // namespace corelane
