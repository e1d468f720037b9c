#include "services/support/replyshapes.h"

#include "services/access/capabilities.h"
#include "services/core/text.h"
#include "services/lineage/node.h"
#include "services/tableau/metadata.h"
#include "services/tableau/rows.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace tw {
namespace {

/// Of words that come from a reply, only those that look like part of a schema are repeated.
void remark(QStringList& into, const QString& wording, QStringList words) {
    static const QRegularExpression identifier(R"(\A[A-Za-z_-]{1,50}[0-9]{0,2}\z)");
    words = words.filter(identifier);
    words.removeDuplicates();
    words.sort();
    if (!words.isEmpty()) {
        into << wording.arg(someOf(words, 40));
    }
}

} // namespace

Remarks remarksOnRows(const Stream& stream, const QByteArray& bytes, bool isList) {
    static const QStringList essential{"id",          "name",   "site_role", "content_permissions", "updated_at",
                                       "workbook_id", "status", "show_tabs", "total_view_count"};
    Stream asText = stream;
    QStringList absent;
    QStringList read;
    for (Column& column : asText.columns) {
        column.type = column.type == Type::List ? Type::List : Type::Text;
        absent << (column.sources.isEmpty() ? QStringList() : QStringList{column.key});
        for (const QStringList& source : column.sources) {
            read << source.first();
        }
    }
    QStringList unreadable;
    QStringList unused;
    const XmlNode reply = parseXml(bytes);
    const QList<const XmlNode*> elements =
        reply.descendants(isList ? stream.element : QStringList{stream.element.last()});
    for (const XmlNode* element : elements) {
        const Record typed = recordFrom(stream, *element);
        const Record raw = recordFrom(asText, *element);
        for (const QString& key : stream.keys()) {
            if (!raw.value(key).isNull()) {
                absent.removeAll(key);
            }
            if (typed.value(key).isNull() && !raw.text(key).isEmpty()) {
                unreadable << key;
            }
        }
        for (const auto& [name, value] : element->attributes) {
            unused << name;
        }
        std::ranges::transform(element->children, std::back_inserter(unused), &XmlNode::name);
    }
    Remarks remarks;
    if (isList && pageFrom(stream, bytes).total < 0 && stream.paging == Paging::Counted) {
        remarks.differences << Tr::tr("The list has no total.");
    }
    if (elements.isEmpty()) {
        (isList ? remarks.notes : remarks.differences) << Tr::tr("There are no rows to compare.");
        return remarks;
    }
    QStringList missing = absent;
    missing.removeIf([&](const QString& key) {
        return !essential.contains(key) || (stream.isListedInPart && !isList) ||
               (key == "workbook_id" && stream.kind != Kind::View);
    });
    unused.removeIf([&read](const QString& name) { return read.contains(name); });
    remark(remarks.differences, Tr::tr("Missing: %1."), missing);
    remark(remarks.differences, Tr::tr("Values that cannot be read: %1."), unreadable);
    remark(remarks.notes, Tr::tr("Not in the sample: %1."), absent);
    remark(remarks.notes, Tr::tr("Given but not used: %1."), unused);
    return remarks;
}

Remarks remarksOnRules(const Rules& rules) {
    QStringList unknown;
    for (const RuleKey& key : rules.keys()) {
        if (!isKnownCapability(key.capability) && !key.capability.endsWith("ProjectLeader")) {
            unknown << key.capability;
        }
    }
    Remarks remarks;
    remark(remarks.differences, Tr::tr("Unknown capabilities: %1."), unknown);
    return remarks;
}

Remarks remarksOnGraphql(const QString& query, const QJsonObject& reply) {
    static const QRegularExpression quotedWord(R"(['"](\w+)['"])");
    QStringList codes;
    QStringList refused;
    for (const QJsonValue error : reply["errors"].toArray()) {
        codes << error["extensions"]["code"].toString("UNCODED");
        for (const auto& match : quotedWord.globalMatch(error["message"].toString())) {
            if (query.contains(QRegularExpression("\\b" + match.captured(1) + "\\b"))) {
                refused << match.captured(1);
            }
        }
    }
    const QJsonObject data = reply["data"].toObject();
    const QJsonObject connection = data.isEmpty() ? QJsonObject() : data.begin()->toObject();
    QStringList types;
    for (const QJsonObject& node : objectsIn(connection["nodes"])) {
        if (nodeFrom(node).kind.isEmpty()) {
            types << node["__typename"].toString();
        }
    }
    const Judgement judgement = judge(reply);
    Remarks remarks;
    remark(judgement.verdict == Judgement::Verdict::Usable && judgement.doubts.isEmpty() ? remarks.notes
                                                                                         : remarks.differences,
           Tr::tr("Errors: %1."), codes);
    remark(remarks.differences, Tr::tr("The errors mention: %1."), refused);
    remark(remarks.differences, Tr::tr("Unknown types: %1."), types);
    if (!connection["nodes"].isArray() || !connection["pageInfo"].isObject()) {
        remarks.differences << Tr::tr("The reply does not contain a page of results.");
    }
    return remarks;
}

} // namespace tw
