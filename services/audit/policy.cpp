#include "services/audit/policy.h"

#include "services/audit/audit.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>
#include <QRegularExpression>
#include <QSet>
#include <QTextStream>

namespace tw {
namespace {

constexpr qint64 maxPolicyBytes = 4 << 20;
constexpr int lockMilliseconds = 20000;
const QStringList limitKeys{"enabled", "days", "popular_workbooks", "large_group", "exempt_tags", "exempt_projects"};

void require(bool condition, const QString& problem) {
    if (!condition) {
        throw Error(Fault::BadInput, Tr::tr("The policy cannot be used: %1").arg(problem));
    }
}

QJsonObject objectOf(const QJsonValue& value, const QString& where, const QStringList& keys) {
    require(value.isObject(), Tr::tr("%1 must be an object in { }.").arg(where));
    for (const QString& key : value.toObject().keys()) {
        require(keys.contains(key),
                Tr::tr("%1 cannot have the key %2. Give one of: %3.").arg(where, inQuotes(key), keys.join(", ")));
    }
    return value.toObject();
}

Policy::Limits limitsFrom(const QJsonObject& json, Policy::Limits limits) {
    for (const auto& [key, number] :
         {std::pair("days", &limits.days), std::pair("popular_workbooks", &limits.popularWorkbooks),
          std::pair("large_group", &limits.largeGroup)}) {
        *number = json.contains(key) ? json[key].toInt() : *number;
        require(*number > 0 && *number <= 36'500,
                Tr::tr("%1 must be a whole number from 1 to 36500, without quotes.").arg(key));
    }
    for (const auto& [key, list] :
         {std::pair("exempt_tags", &limits.exemptTags), std::pair("exempt_projects", &limits.exemptProjects)}) {
        require(!json.contains(key) ||
                    (json[key].isArray() &&
                     std::ranges::all_of(json[key].toArray(), [](const QJsonValue& each) { return each.isString(); })),
                Tr::tr("%1 must be a list of strings in [ ].").arg(key));
        for (const QJsonValue each : json[key].toArray()) {
            require(!each.toString().contains("??"), Tr::tr("%1 in %2 seems to have lost some letters when the file "
                                                            "was saved. Type it again, and save the file as UTF-8.")
                                                         .arg(inQuotes(each.toString()), key));
            *list << each.toString().trimmed();
        }
    }
    require(!json.contains("enabled") || json["enabled"].isBool(),
            Tr::tr("enabled must be true or false, without quotes."));
    limits.enabled = json["enabled"].toBool(limits.enabled);
    return limits;
}

SensitiveClasses classesIn(const QJsonObject& root) {
    if (!root.contains("sensitive")) {
        return usualSensitiveClasses();
    }
    require(root["sensitive"].isObject(), Tr::tr("%1 must be an object in { }.").arg("sensitive"));
    SensitiveClasses classes;
    for (const QString& name : root["sensitive"].toObject().keys()) {
        const QJsonValue list = root["sensitive"][name];
        require(!name.trimmed().isEmpty(), Tr::tr("each class of sensitive data needs a name."));
        require(list.isArray() &&
                    std::ranges::all_of(list.toArray(), [](const QJsonValue& each) { return each.isString(); }),
                Tr::tr("%1 must be a list of strings in [ ].").arg(inQuotes(name)));
        classes[name] = list.toVariant().toStringList();
        try {
            const ClassMatcher valid(classes[name]);
        } catch (const Error& error) {
            require(false, error.message());
        }
    }
    return classes;
}

SavedQuestion questionFrom(const QString& name, const QJsonValue& value) {
    const QString where = Tr::tr("the question %1").arg(inQuotes(name));
    const QJsonObject json = objectOf(value, where, {"title", "severity", "list", "sql", "where", "search", "in"});
    for (const QString& key : json.keys()) {
        const bool isSound = key == u"where" ? json[key].isArray() : json[key].isString();
        require(isSound, (key == u"where" ? Tr::tr("%1 of %2 must be a list of strings in [ ].")
                                          : Tr::tr("%1 of %2 must be a string in quotes."))
                             .arg(key, where));
    }
    const SavedQuestion question{name.trimmed().toLower(),
                                 json["title"].toString(),
                                 json["severity"].toString().trimmed().toLower(),
                                 json["list"].toString().split(',', Qt::SkipEmptyParts),
                                 json["sql"].toString(),
                                 Condition::parse(json["where"].toVariant().toStringList()),
                                 json["search"].toString(),
                                 json["in"].toString()};
    require(!question.name.isEmpty() && question.name.size() <= 80,
            Tr::tr("the name of a question must have 1 to 80 characters."));
    require(question.lists.isEmpty() != question.sql.isEmpty(),
            Tr::tr("%1 needs either the key “list” or the key “sql”, but not both.").arg(where));
    require(question.sql.isEmpty() || question.project.isEmpty(),
            Tr::tr("%1 is a query, and only a list can be limited to a project.").arg(where));
    require(question.severity.isEmpty() || severities.contains(question.severity),
            Tr::tr("the severity of %1 must be one of: %2.").arg(where, severities.join(", ")));
    require(question.severity.isEmpty() || !(auditRuleIds() << "all" << "list").contains(question.name),
            Tr::tr("%1 has a severity, which makes it an audit, and that name is reserved for a built-in audit or "
                   "command. Give it another name.")
                .arg(where));
    return question;
}

QJsonObject jsonOf(const SavedQuestion& question) {
    QJsonObject json;
    for (const auto& [key, text] : {std::pair("title", question.title),
                                    {"severity", question.severity},
                                    {"list", question.lists.join(',')},
                                    {"sql", question.sql},
                                    {"search", question.search},
                                    {"in", question.project}}) {
        json.insert(key, text.isEmpty() ? QJsonValue(QJsonValue::Undefined) : text);
    }
    QJsonArray where;
    for (const Condition& condition : question.where) {
        where << condition.text();
    }
    json.insert("where", where.isEmpty() ? QJsonValue(QJsonValue::Undefined) : where);
    return json;
}

/// Removes the key `name`, in any letter case, from that part of the policy. Returns whether it was there.
bool removeKey(QJsonObject& root, const QString& part, const QString& name) {
    QJsonObject object = root.value(part).toObject();
    const QStringList keys = object.keys();
    const auto found = std::ranges::find(keys, name, [](const QString& key) { return key.trimmed().toLower(); });
    if (found != keys.end()) {
        object.remove(*found);
        root[part] = object;
    }
    return found != keys.end();
}

/// A JSON parser keeps only the last of two, which would drop what the first one exempts.
void requireUniqueKeys(const QString& json) {
    static const QRegularExpression token(R"(("(?:[^"\\]++|\\.)*+")(\s*:)?|[{}])");
    QList<QSet<QString>> objects;
    for (const auto& match : token.globalMatch(json)) {
        if (match.captured() == "{") {
            objects.emplace_back();
        } else if (match.captured() == "}") {
            objects.removeLast();
        } else if (match.hasCaptured(2)) {
            if (objects.last().contains(match.captured(1))) {
                require(false, Tr::tr("line %1 gives %2 a second time. Merge the two entries.")
                                   .arg(QString::number(json.first(match.capturedStart()).count('\n') + 1),
                                        match.captured(1)));
            }
            objects.last() << match.captured(1);
        }
    }
}

QJsonObject jsonOf(const QByteArray& bytes) {
    const QString decoded = QTextStream(bytes).readAll();
    const qsizetype undecodable = decoded.indexOf(QChar::ReplacementCharacter);
    require(undecodable < 0,
            Tr::tr("line %1 is not UTF-8. Save the file as UTF-8.").arg(decoded.left(undecodable).count('\n') + 1));
    const QByteArray text = decoded.toUtf8();
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(text, &error);
    require(document.isObject(), Tr::tr("it is not a valid JSON object (line %1: %2).")
                                     .arg(text.left(error.offset).count('\n') + 1)
                                     .arg(error.errorString()));
    requireUniqueKeys(decoded);
    return document.object();
}

QByteArray contentOf(const QString& path) {
    QFile file(path);
    require(file.open(QIODevice::ReadOnly), Tr::tr("%1 cannot be read. Check the path.").arg(path));
    const QByteArray bytes = readAtMost(file, maxPolicyBytes + 1);
    require(bytes.size() <= maxPolicyBytes,
            Tr::tr("%1 is larger than the limit of %2 MB.").arg(path).arg(maxPolicyBytes >> 20));
    return bytes;
}

/// Rewrites the file under a lock, and only if the result is a valid policy.
void rewritePolicy(const QString& path, const std::function<void(QJsonObject&)>& change) {
    QLockFile lock(path + ".lock");
    if (!lock.tryLock(lockMilliseconds)) {
        throw Error(Fault::Storage, Tr::tr("Cannot write %1. Check that its folder exists and is writable, and that no "
                                           "other Tabwarden is stuck writing it.")
                                        .arg(path));
    }
    QJsonObject root = QFile::exists(path) ? jsonOf(contentOf(path)) : QJsonObject();
    parsePolicy(QJsonDocument(root).toJson());
    change(root);
    const QByteArray bytes = QJsonDocument(root).toJson();
    parsePolicy(bytes);
    WholeFile file(path);
    file.write(bytes);
    file.commit();
}

QJsonArray exceptionsBut(const QJsonObject& root, const QList<Policy::Exception>& unwanted) {
    QJsonArray list;
    for (const QJsonValue old : root["exceptions"].toArray()) {
        if (std::ranges::none_of(unwanted, [&old](const Policy::Exception& each) {
                return old["rule"] == each.rule && old["id"].toString().trimmed().toLower() == each.id;
            })) {
            list << old;
        }
    }
    return list;
}

/// An undefined value removes the key.
void setForRule(QJsonObject& root, const QString& rule, const QString& key, const QJsonValue& value) {
    QJsonObject rules = root.value("rules").toObject();
    QJsonObject limits = rules.value(rule).toObject();
    limits.insert(key, value);
    rules[rule] = limits;
    root["rules"] = rules;
}

} // namespace

QString Policy::Limits::exemptTagAmong(const QStringList& tags) const {
    const auto found = std::ranges::find_if(tags, [this](const QString& tag) {
        return std::ranges::any_of(exemptTags, [&tag](const QString& exempt) { return folded(exempt) == folded(tag); });
    });
    return found == tags.end() ? QString() : *found;
}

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
    const QJsonObject root = objectOf(jsonOf(bytes), Tr::tr("the file"),
                                      limitKeys + QStringList{"rules", "exceptions", "questions", "sensitive"});
    Policy policy{limitsFrom(root, {})};
    policy.sensitive = classesIn(root);
    require(!root.contains("questions") || root["questions"].isObject(),
            Tr::tr("%1 must be an object in { }.").arg("questions"));
    for (const QString& name : root["questions"].toObject().keys()) {
        const SavedQuestion question = questionFrom(name, root["questions"][name]);
        require(!policy.questions.contains(question.name),
                Tr::tr("two questions have the name %1. Rename one.").arg(inQuotes(name)));
        policy.questions[question.name] = question;
    }
    // A question that loses its severity keeps its exceptions, for when it has one again.
    const QStringList ruleIds = auditRuleIds() + policy.questions.keys();
    const QJsonObject rules = root.contains("rules") ? objectOf(root["rules"], "rules", ruleIds) : QJsonObject();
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
        require(ruleIds.contains(exception.rule),
                Tr::tr("%1 needs the key “rule”, with one of: %2.").arg(where, ruleIds.join(", ")));
        require(!exception.id.isEmpty() && !exception.reason.isEmpty(),
                Tr::tr("%1 needs an id and a reason.").arg(where));
        require(exception.expires.isValid(), Tr::tr("%1 needs the key “expires”, with a date like 2027-03-31, not %2.")
                                                 .arg(where, inQuotes(json["expires"].toString())));
        policy.exceptions << exception;
    }
    return policy;
}

void editPolicy(const QString& path, const PolicyEdit& edit) {
    rewritePolicy(path, [&edit](QJsonObject& root) {
        for (const auto& [key, number] :
             {std::pair("days", edit.days), std::pair("popular_workbooks", edit.popularWorkbooks)}) {
            if (number) {
                root[key] = *number;
            }
        }
        for (const auto& [key, list] :
             {std::pair("exempt_tags", edit.exemptTags), std::pair("exempt_projects", edit.exemptProjects)}) {
            if (list) {
                root[key] = QJsonArray::fromStringList(*list);
            }
        }
        for (const auto& [rule, enabled] : edit.enabled.asKeyValueRange()) {
            setForRule(root, rule, "enabled", enabled);
        }
        for (const auto& [rule, days] : edit.ruleDays.asKeyValueRange()) {
            setForRule(root, rule, "days", days > 0 ? QJsonValue(days) : QJsonValue(QJsonValue::Undefined));
        }
        if (!edit.classes.isEmpty()) {
            SensitiveClasses classes = classesIn(root);
            classes.insert(edit.classes);
            QJsonObject json;
            for (const auto& [name, patterns] : classes.asKeyValueRange()) {
                json.insert(name, patterns.isEmpty() ? QJsonValue(QJsonValue::Undefined)
                                                     : QJsonArray::fromStringList(patterns));
            }
            root["sensitive"] = json;
        }
        if (!edit.withdrawn.isEmpty()) {
            root["exceptions"] = exceptionsBut(root, edit.withdrawn);
        }
    });
}

void addExceptions(const QString& path, const QList<Policy::Exception>& exceptions) {
    rewritePolicy(path, [&exceptions](QJsonObject& root) {
        QJsonArray list = exceptionsBut(root, exceptions);
        for (const Policy::Exception& each : exceptions) {
            list << QJsonObject{{"rule", each.rule},
                                {"id", each.id},
                                {"reason", each.reason},
                                {"expires", each.expires.toString(Qt::ISODate)}};
        }
        root["exceptions"] = list;
    });
}

void saveQuestion(const QString& path, const SavedQuestion& question) {
    rewritePolicy(path, [&question](QJsonObject& root) {
        const QString name = question.name.trimmed().toLower();
        removeKey(root, "questions", name);
        QJsonObject questions = root.value("questions").toObject();
        questions[name] = jsonOf(question);
        root["questions"] = questions;
    });
}

void removeQuestion(const QString& path, const QString& name) {
    rewritePolicy(path, [&path, key = name.trimmed().toLower()](QJsonObject& root) {
        if (!removeKey(root, "questions", key)) {
            throw Error(Fault::BadInput,
                        Tr::tr("%1 has no question %2. On the command line, `question list` shows the saved questions.")
                            .arg(path, inQuotes(key)));
        }
        if (auditRuleIds().contains(key)) {
            return;
        }
        removeKey(root, "rules", key);
        QList<Policy::Exception> unwanted;
        for (const QJsonValue each : root.value("exceptions").toArray()) {
            unwanted.append({key, each["id"].toString().trimmed().toLower()});
        }
        if (!unwanted.isEmpty()) {
            root["exceptions"] = exceptionsBut(root, unwanted);
        }
    });
}

} // namespace tw
