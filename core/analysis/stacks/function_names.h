#pragma once

#include "core/model/catalog/catalog.h"

#include <span>
#include <string>
#include <vector>

namespace corelane {

/// A function in a form that holds in any trace.
struct FunctionName {
    std::string name;
    std::string image;

    bool operator==(const FunctionName&) const = default;
};

/// Ids rise with the name, and then with the image.
using NameId = Id<struct NameTag>;

struct NamedFunction {
    std::string_view name;
    std::string_view image{};
    std::string_view file{};
    CodeOrigin origin = CodeOrigin::Unknown;
    /// Every frame of it was taken from the link register, and so may be stale.
    bool isFromLinkRegister = false;

    FunctionName key() const { return {std::string(name), std::string(image)}; }
};

/// The functions of one or more traces, merged by name and image. An address means nothing in
/// another trace, so with several, the frames that have no name become one function in each image.
class FunctionNames {
public:
    static constexpr std::string_view kAll = "all";
    static constexpr std::string_view kNoStack = "[no stack]";
    static constexpr std::string_view kNoFramesLeft = "[no frames left]";
    static constexpr std::string_view kUnnamed = "[unnamed]";

    /// The catalogs must outlive it.
    explicit FunctionNames(std::span<const Catalog* const> catalogs);

    /// None gives the root of a tree.
    const NamedFunction& operator[](NameId id) const { return id ? functions_[id] : root_; }
    std::size_t size() const { return functions_.size(); }
    IdRange<NameId> ids() const { return functions_.ids(); }

    /// `source` is the position of the frame's catalog in the constructor's list.
    NameId of(std::size_t source, FrameId frame) const { return ofFrame_[source][frame]; }

    /// None when there is no such function.
    NameId find(const FunctionName& function) const;

private:
    NamedFunction root_{.name = kAll, .origin = CodeOrigin::System};
    IdVector<NameId, NamedFunction> functions_;
    std::vector<IdVector<FrameId, NameId>> ofFrame_;
};

} // namespace corelane
