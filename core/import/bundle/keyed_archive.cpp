#include "core/import/bundle/keyed_archive.h"

#include "core/base/text.h"

namespace corelane::bundle {

Archived::Archived(PlistObject objects, PlistObject value)
    : objects_(std::move(objects)), value_(std::move(value)) {
    if (const std::optional<std::uint64_t> uid = value_.uid()) {
        value_ = *uid == 0 ? PlistObject() : objects_.at(*uid);
    }
}

Archived Archived::topOf(std::string_view bytes) {
    const PlistObject root = PlistObject::rootOf(bytes);
    if (!root["$top"] || !root["$objects"]) {
        throw DamagedData("it is not a keyed archive");
    }
    return {root["$objects"], root["$top"]};
}

Archived Archived::operator[](std::string_view key) const {
    const PlistObject keys = value_["NS.keys"];
    if (!keys) {
        return field(key);
    }
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (Archived(objects_, keys.at(i)).text() == key) {
            return {objects_, value_["NS.objects"].at(i)};
        }
    }
    return {};
}

Archived Archived::operator[](std::uint64_t key) const {
    for (const auto& [name, value] : entries()) {
        if (name.integer() == key) {
            return value;
        }
    }
    return {};
}

std::vector<Archived> Archived::items() const {
    const PlistObject list = value_.isDictionary() ? value_["NS.objects"] : value_;
    std::vector<Archived> result(list.size());
    for (std::size_t i = 0; i < result.size(); ++i) {
        result[i] = {objects_, list.at(i)};
    }
    return result;
}

std::vector<std::pair<Archived, Archived>> Archived::entries() const {
    const std::vector<Archived> keys = field("NS.keys").items();
    const std::vector<Archived> values = items();
    std::vector<std::pair<Archived, Archived>> result(std::min(keys.size(), values.size()));
    for (std::size_t i = 0; i < result.size(); ++i) {
        result[i] = {keys[i], values[i]};
    }
    return result;
}

std::vector<Archived> Archived::unnamedFields() const {
    std::vector<Archived> fields;
    const std::size_t count = value_.isDictionary() ? value_.size() : 0;
    for (std::size_t i = 0; i < count; ++i) {
        const std::string key = value_.keyAt(i).text().value_or("");
        const auto number = key.starts_with('$') ? parseUnsigned(key.substr(1)) : std::nullopt;
        if (number && *number < count) {
            fields.resize(std::max<std::size_t>(fields.size(), *number + 1));
            fields[*number] = {objects_, value_.at(i)};
        }
    }
    return fields;
}

std::vector<std::pair<std::uint64_t, Archived>> Archived::intKeyedEntries() const {
    const std::vector<Archived> fields = unnamedFields();
    std::vector<std::pair<std::uint64_t, Archived>> result;
    for (std::size_t i = 1; i + 1 < fields.size(); i += 2) {
        if (const std::optional<std::uint64_t> key = fields[i].integer()) {
            result.emplace_back(*key, fields[i + 1]);
        }
    }
    return result;
}

std::string Archived::text() const {
    return (value_.isDictionary() ? field("NS.string").value_ : value_).text().value_or("");
}

Bytes Archived::data() const {
    if (!value_.isDictionary()) {
        return value_.data().value_or(Bytes());
    }
    const Archived wrapped = field("NS.data");
    return (wrapped ? wrapped : field("NS.uuidbytes")).value_.data().value_or(Bytes());
}

std::string Archived::className() const {
    return field("$class").field("$classname").text();
}

} // namespace corelane::bundle
