#include "tests/support/plist_writer.h"

#include <QString>

namespace corelane::test {
namespace {

using Kind = Plist::Kind;

constexpr int kWidth = 4;

Plist make(Kind kind, std::string bytes, std::vector<Plist> items) {
    Plist value;
    value.kind = kind;
    value.bytes = std::move(bytes);
    value.items = std::move(items);
    return value;
}

std::string bigEndian(std::uint64_t value, int width) {
    std::string bytes;
    while (width-- > 0) {
        bytes += static_cast<char>(value >> (8 * width));
    }
    return bytes;
}

std::string marker(unsigned type, std::size_t count) {
    return count < 15 ? bigEndian(type << 4U | count, 1)
                      : bigEndian(type << 4U | 15U, 1) + "\x12" + bigEndian(count, 4);
}

std::string encodedText(const std::string& text) {
    const QString wide = QString::fromStdString(text);
    if (static_cast<std::size_t>(wide.size()) == text.size()) {
        return marker(0x5, text.size()) + text;
    }
    std::string bytes = marker(0x6, static_cast<std::size_t>(wide.size()));
    for (const QChar unit : wide) {
        bytes += bigEndian(unit.unicode(), 2);
    }
    return bytes;
}

/// Appends the object and its children, and returns its reference.
std::size_t flatten(const Plist& value, std::vector<std::string>& objects) {
    const std::size_t reference = objects.size();
    objects.emplace_back();
    std::string bytes(1, '\0');
    if (value.kind == Kind::Integer) {
        bytes = "\x13" + bigEndian(value.number, 8);
    } else if (value.kind == Kind::Uid) {
        bytes = "\x83" + bigEndian(value.number, 4);
    } else if (value.kind == Kind::Text) {
        bytes = encodedText(value.bytes);
    } else if (value.kind == Kind::Data) {
        bytes = marker(0x4, value.bytes.size()) + value.bytes;
    } else if (value.kind != Kind::Nil) {
        const std::size_t stride = value.kind == Kind::Array ? 1 : 2;
        bytes = marker(stride == 1 ? 0xA : 0xD, value.items.size() / stride);
        for (std::size_t first = 0; first < stride; ++first) {
            for (std::size_t i = first; i < value.items.size(); i += stride) {
                bytes += bigEndian(flatten(value.items[i], objects), kWidth);
            }
        }
    }
    objects[reference] = bytes;
    return reference;
}

std::string binaryPlist(const Plist& root) {
    std::vector<std::string> objects;
    flatten(root, objects);
    std::string file = "bplist00";
    std::string offsets;
    for (const std::string& object : objects) {
        offsets += bigEndian(file.size(), kWidth);
        file += object;
    }
    return file + offsets + std::string(6, '\0') + bigEndian(kWidth, 1) + bigEndian(kWidth, 1) +
           bigEndian(objects.size(), 8) + bigEndian(0, 8) + bigEndian(file.size(), 8);
}

class Archiver {
public:
    std::vector<Plist> objects{"$null"};

    Plist fields(const std::vector<Plist>& namesAndValues) {
        std::vector<Plist> entries;
        for (std::size_t i = 0; i < namesAndValues.size(); i += 2) {
            const Plist& value = namesAndValues[i + 1];
            entries.insert(entries.end(), {namesAndValues[i],
                                           value.kind == Kind::Integer ? value : archive(value)});
        }
        return Plist::dictionary(entries);
    }

private:
    Plist archive(const Plist& value) {
        Plist stored = value;
        if (value.kind == Kind::Array) {
            stored = Plist::dictionary({"NS.objects", references(value.items, 0, 1)});
        } else if (value.kind == Kind::Dictionary) {
            stored = Plist::dictionary({"NS.keys", references(value.items, 0, 2), "NS.objects",
                                        references(value.items, 1, 2)});
        } else if (value.kind == Kind::Object) {
            stored = fields(value.items);
            stored.items.insert(stored.items.end(),
                                {"$class", add(Plist::dictionary({"$classname", value.bytes}))});
        }
        return value.kind == Kind::Nil ? uid(0) : add(stored);
    }

    Plist references(const std::vector<Plist>& items, std::size_t first, std::size_t stride) {
        std::vector<Plist> uids;
        for (std::size_t i = first; i < items.size(); i += stride) {
            uids.push_back(archive(items[i]));
        }
        return Plist::array(uids);
    }

    Plist add(const Plist& stored) {
        objects.push_back(stored);
        return uid(objects.size() - 1);
    }

    static Plist uid(std::uint64_t number) {
        Plist value(number);
        value.kind = Kind::Uid;
        return value;
    }
};

} // namespace

Plist Plist::data(std::string bytes) {
    return make(Kind::Data, std::move(bytes), {});
}

Plist Plist::array(std::vector<Plist> items) {
    return make(Kind::Array, {}, std::move(items));
}

Plist Plist::dictionary(std::vector<Plist> keysAndValues) {
    return make(Kind::Dictionary, {}, std::move(keysAndValues));
}

Plist Plist::object(std::string className, std::vector<Plist> namesAndValues) {
    return make(Kind::Object, std::move(className), std::move(namesAndValues));
}

Plist Plist::unnamed(std::string className, const std::vector<Plist>& values) {
    std::vector<Plist> fields;
    for (const Plist& value : values) {
        fields.insert(fields.end(), {"$" + std::to_string(fields.size() / 2), value});
    }
    return object(std::move(className), fields);
}

std::string keyedArchive(const std::vector<Plist>& topNamesAndValues) {
    Archiver archiver;
    const Plist top = archiver.fields(topNamesAndValues);
    return binaryPlist(
        Plist::dictionary({"$top", top, "$objects", Plist::array(archiver.objects)}));
}

} // namespace corelane::test
