#pragma once

#include "services/domain/journalkeys.h"
#include "services/domain/rules.h"
#include "services/domain/values.h"

#include <QJsonArray>
#include <QJsonObject>

namespace tw {

/// Reads or writes an object's members as one JSON object in the plan history or the cache. A type lists its members
/// once, in a `code` function that is used for both directions. Keys are part of the stored format: never change one.
class Codec {
public:
    enum class Way { Read, Write };

    /// `kind` is the kind of the item that the step changes.
    Codec(QJsonObject& object, Way way, Kind kind) : m_object(object), m_way(way), m_kind(kind) {}

    Kind kind() const { return m_kind; }

    /// A value that is empty, false or 0 is left out, unless it is in an optional.
    template <typename T>
    void operator()(const char* key, T& value) {
        if (m_way == Way::Read) {
            if (m_object.contains(key)) {
                read(m_object.value(key), value);
            }
        } else if (!isBlank(value)) {
            m_object[key] = written(value);
        }
    }

    /// Reads or writes column values, each under its column's key. They belong to the step's item, or to an item of
    /// `kind`.
    void columns(Values& values) { columns(values, m_kind); }
    void columns(Values& values, Kind kind);
    /// Reads or writes an item under the keys "kind" and "id". Reading an unknown kind throws Fault::BadInput.
    void item(ItemRef& item);

private:
    template <typename T>
    static constexpr bool isOptional = requires(T value) { value.has_value(); };
    template <typename T>
    static constexpr bool isList = requires(T value) { value.emplace_back(); };
    template <typename T>
    static constexpr bool isMap = requires(T value) { value.insert(QString(), value.value(QString())); };

    template <typename T>
    static bool isBlank(const T& value) {
        if constexpr (isOptional<T> || std::is_arithmetic_v<T>) {
            return !value;
        } else if constexpr (requires { value.isEmpty(); }) {
            return value.isEmpty();
        } else {
            return false;
        }
    }

    template <typename T>
    void read(const QJsonValue& json, T& value) const {
        if constexpr (std::is_same_v<T, QString>) {
            value = json.toString();
        } else if constexpr (std::is_same_v<T, bool>) {
            value = json.toBool();
        } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            value = T(json.toInteger());
        } else if constexpr (std::is_same_v<T, Rules>) {
            value = rulesFromJson(json);
        } else if constexpr (isMap<T>) {
            for (const QString& key : json.toObject().keys()) {
                read(json[key], value[key]);
            }
        } else if constexpr (isOptional<T>) {
            value = typename T::value_type{};
            read(json, *value);
        } else if constexpr (isList<T>) {
            for (const QJsonValue each : json.toArray()) {
                read(each, value.emplace_back());
            }
        } else {
            QJsonObject object = json.toObject();
            Codec inner(object, m_way, m_kind);
            value.code(inner);
        }
    }

    template <typename T>
    QJsonValue written(T& value) const {
        if constexpr (std::is_same_v<T, QString> || std::is_same_v<T, bool>) {
            return value;
        } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            return qint64(value);
        } else if constexpr (std::is_same_v<T, Rules>) {
            return rulesToJson(value);
        } else if constexpr (isMap<T>) {
            QJsonObject object;
            for (const QString& key : value.keys()) {
                auto each = value.value(key);
                object[key] = written(each);
            }
            return object;
        } else if constexpr (isOptional<T>) {
            return written(*value);
        } else if constexpr (isList<T>) {
            QJsonArray array;
            // A copy, so that writing never changes a list that another thread may be reading.
            for (auto each : std::as_const(value)) {
                array << written(each);
            }
            return array;
        } else {
            QJsonObject object;
            Codec inner(object, m_way, m_kind);
            value.code(inner);
            return object;
        }
    }

    QJsonObject& m_object;
    Way m_way;
    Kind m_kind;
};

/// The stream for a kind that is named in the plan history. Throws Fault::BadInput if this version does not know the
/// kind.
const Stream& journalledKind(const QString& name);

} // namespace tw
