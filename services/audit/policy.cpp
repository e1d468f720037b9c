#include "services/audit/policy.h"

#include "services/audit/audit.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTextStream>

namespace tw {
namespace {

constexpr qint64 maxPolicyBytes = 4 << 20;
const QStringList limitKeys{"enabled", "days", "popular_workbooks", "exempt_tags", "exempt_projects"};

void require(bool condition, const QString& problem) {
    if (!condition) {
        throw Error(Fault::BadInput, Tr::tr("The policy cannot be used: %1").arg(problem));
    }
}

QJsonObject objectOf(const QJsonValue& value, const QString& where, const QStringList& keys) {
    require(value.isObject(), Tr::tr("%1 must be an object in { }.").arg(where));
    for (const QString& key : value.toObject().keys()) {
        require(keys.contains(key),
                Tr::tr("%1 has no %2. Give one of: %3.").arg(where, inQuotes(key), keys.join(", ")));
    }
    return value.toObject();
}

Policy::Limits limitsFrom(const QJsonObject& json, Policy::Limits limits) {
    for (const auto& [key, number] :
         {std::pair("days", &limits.days), std::pair("popular_workbooks", &limits.popularWorkbooks)}) {
        *number = json.contains(key) ? json[key].toInt() : *number;
        require(*number > 0 && *number <= 36'500,
                Tr::tr("%1 must be a whole number from 1 to 36500, without quotes.").arg(key));
    }
    for (const auto& [key, list] :
         {std::pair("exempt_tags", &limits.exemptTags), std::pair("exempt_projects", &limits.exemptProjects)}) {
        require(!json.contains(key) ||
                    (json[key].isArray() &&
                     std::ranges::all_of(json[key].toArray(), [](const QJsonValue& each) { return each.isString(); })),
                Tr::tr("%1 must be a list of texts in [ ].").arg(key));
        for (const QJsonValue each : json[key].toArray()) {
            *list << each.toString().trimmed();
        }
    }
    require(!json.contains("enabled") || json["enabled"].isBool(),
            Tr::tr("enabled must be true or false, without quotes."));
    limits.enabled = json["enabled"].toBool(limits.enabled);
    return limits;
}

QJsonObject jsonOf(const QByteArray& bytes) {
    const QByteArray text = QTextStream(bytes).readAll().toUtf8();
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(text, &error);
    require(document.isObject(), Tr::tr("it is no JSON object (line %1: %2).")
                                     .arg(text.left(error.offset).count('\n') + 1)
                                     .arg(error.errorString()));
    return document.object();
}

QByteArray contentOf(const QString& path) {
    QFile file(path);
    require(file.open(QIODevice::ReadOnly), Tr::tr("%1 cannot be read. Check the path.").arg(path));
    const QByteArray bytes = file.read(maxPolicyBytes + 1);
    require(bytes.size() <= maxPolicyBytes,
            Tr::tr("%1 is larger than the limit of %2 MB.").arg(path).arg(maxPolicyBytes >> 20));
    return bytes;
}

} // namespace

void Policy::setDays(int days) {
    usual.days = days;
    for (Limits& limits : byRule) {
        limits.days = days;
    }
}

Policy readPolicy(const QString& path) {
    return path.isEmpty() ? Policy() : parsePolicy(contentOf(path));
}

Policy parsePolicy(const QByteArray& bytes) {
    const QJsonObject root =
        objectOf(jsonOf(bytes), Tr::tr("the file"), limitKeys + QStringList{"rules", "exceptions"});
    Policy policy{limitsFrom(root, {})};
    const QJsonObject rules = root.contains("rules") ? objectOf(root["rules"], "rules", auditRuleIds()) : QJsonObject();
    for (const QString& rule : rules.keys()) {
        policy.byRule[rule] = limitsFrom(objectOf(rules[rule], rule, limitKeys), policy.usual);
    }
    require(!root.contains("exceptions") || root["exceptions"].isArray(), Tr::tr("exceptions must be a list in [ ]."));
    for (const QJsonValue each : root["exceptions"].toArray()) {
        const QString where = Tr::tr("exception %1").arg(policy.exceptions.size() + 1);
        const QJsonObject json = objectOf(each, where, {"rule", "id", "reason", "expires"});
        const Policy::Exception exception{json["rule"].toString(), json["id"].toString().trimmed().toLower(),
                                          json["reason"].toString().trimmed(),
                                          QDate::fromString(json["expires"].toString().trimmed(), Qt::ISODate)};
        require(auditRuleIds().contains(exception.rule),
                Tr::tr("%1 needs a rule, one of: %2.").arg(where, auditRuleIds().join(", ")));
        require(!exception.id.isEmpty() && !exception.reason.isEmpty(),
                Tr::tr("%1 needs an id and a reason.").arg(where));
        require(exception.expires.isValid(), Tr::tr("%1 needs expires as a date like 2027-03-31, not %2.")
                                                 .arg(where, inQuotes(json["expires"].toString())));
        policy.exceptions << exception;
    }
    return policy;
}

void addExceptions(const QString& path, const QList<Policy::Exception>& exceptions) {
    QJsonObject root = QFile::exists(path) ? jsonOf(contentOf(path)) : QJsonObject();
    QJsonArray list;
    for (const QJsonValue old : root.value("exceptions").toArray()) {
        if (std::ranges::none_of(exceptions, [&old](const Policy::Exception& each) {
                return old["rule"] == each.rule && old["id"] == each.id;
            })) {
            list << old;
        }
    }
    for (const Policy::Exception& each : exceptions) {
        list << QJsonObject{{"rule", each.rule},
                            {"id", each.id},
                            {"reason", each.reason},
                            {"expires", each.expires.toString(Qt::ISODate)}};
    }
    root["exceptions"] = list;
    const QByteArray bytes = QJsonDocument(root).toJson();
    parsePolicy(bytes);
    WholeFile file(path);
    file.write(bytes);
    file.commit();
}

} // namespace tw
