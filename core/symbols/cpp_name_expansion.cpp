#include "core/symbols/name_expansion.h"

#include <llvm/Demangle/ItaniumDemangle.h>

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <unordered_map>
#include <vector>

namespace corelane::symbols {
namespace {

namespace itanium = llvm::itanium_demangle;

/// The memory of a name's tree, in the form that LLVM's parser asks for.
class NodeArena {
public:
    template <class Node, class... Arguments>
    Node* makeNode(Arguments&&... arguments) {
        return new (allocate(sizeof(Node))) Node(std::forward<Arguments>(arguments)...);
    }

    void* allocateNodeArray(std::size_t count) { return allocate(count * sizeof(void*)); }
    void reset() { blocks_.clear(); }

private:
    void* allocate(std::size_t size) { return blocks_.emplace_back(size + 1).data(); }

    std::vector<std::vector<std::byte>> blocks_;
};

struct Extent {
    std::uint64_t length = 0;
    /// The most elements of any parameter pack inside.
    std::uint64_t widestPack = 1;

    Extent& operator+=(const Extent& other) {
        length += other.length;
        widestPack = std::max(widestPack, other.widestPack);
        return *this;
    }
};

/// Measures each node once, however often it is referred to. Lengths stop growing past the limit.
class TreeMeasure {
public:
    explicit TreeMeasure(std::uint64_t limit) : tooLong_(limit + 1) {}

    Extent of(const itanium::Node* node) {
        if (node == nullptr) {
            return {};
        }
        // A node that is met again while it is being measured contains itself, and has no end.
        const auto [known, isNew] = extents_.try_emplace(node, Extent{.length = tooLong_});
        Extent& extent = known->second;
        if (isNew) {
            node->visit([&](const auto* typed) { extent = ofNode(*typed); });
            extent.length = std::min(extent.length + kPunctuation, tooLong_);
        }
        return extent;
    }

private:
    static constexpr std::uint64_t kPunctuation = 2;

    Extent ofNode(const itanium::ForwardTemplateReference& node) { return of(node.Ref); }

    /// A pack prints one element at a time.
    Extent ofNode(const itanium::ParameterPack& node) {
        Extent extent;
        node.match([&](const itanium::NodeArray& elements) {
            for (const itanium::Node* element : elements) {
                const Extent one = of(element);
                extent.length = std::max(extent.length, one.length);
                extent.widestPack = std::max({extent.widestPack, one.widestPack,
                                              static_cast<std::uint64_t>(elements.size())});
            }
        });
        return extent;
    }

    template <class Node>
    Extent ofNode(const Node& node) {
        constexpr bool kRepeatsForEachElement =
            std::is_same_v<Node, itanium::ParameterPackExpansion> ||
            std::is_same_v<Node, itanium::SizeofParamPackExpr> ||
            std::is_same_v<Node, itanium::FoldExpr>;
        Extent extent;
        node.match([&](const auto&... fields) { ((extent += ofField(fields)), ...); });
        if constexpr (kRepeatsForEachElement) {
            extent.length *= extent.widestPack;
        }
        return extent;
    }

    template <class Field>
    Extent ofField(const Field& field) {
        Extent extent;
        if constexpr (std::is_convertible_v<Field, const itanium::Node*>) {
            extent = of(field);
        } else if constexpr (std::is_same_v<Field, itanium::NodeArray>) {
            for (const itanium::Node* element : field) {
                extent += of(element);
            }
        } else if constexpr (requires { field.size(); }) {
            extent.length = field.size();
        }
        return extent;
    }

    std::uint64_t tooLong_;
    std::unordered_map<const itanium::Node*, Extent> extents_;
};

} // namespace

std::optional<std::uint64_t> expandedCppLength(std::string_view name, std::uint64_t limit) {
    itanium::ManglingParser<NodeArena> parser(name.data(), name.data() + name.size());
    const itanium::Node* const root = parser.parse();
    if (root == nullptr) {
        return std::nullopt;
    }
    const std::uint64_t length = TreeMeasure(limit).of(root).length;
    return length <= limit ? std::optional(length) : std::nullopt;
}

} // namespace corelane::symbols
