#include "models/display.h"

#include "services/access/capabilities.h"
#include "services/core/text.h"
#include "services/domain/projecttree.h"

#include <QLocale>
#include <QRegularExpression>

namespace tw {
namespace {

QString wordsFor(const Record& record, const QString& key, const QString& text) {
    if (key == "kind" || key == "item_kind") {
        return kindLabel(text);
    }
    if (key.endsWith("site_role")) {
        return roleLabel(text);
    }
    if (key == "content_permissions") {
        return record[field::isUnderLock] == true ? Tr::tr("Locked by a project above") : modeLabel(modeOf(record));
    }
    if (key == "field") {
        const Stream* kind = findKind(record[field::kind]);
        const Column* changed = kind != nullptr ? kind->column(text) : nullptr;
        return changed != nullptr && changed->label != text ? changed->label : sentenceCase(text);
    }
    static const QStringList identifiers{"status", "change",  "action", "job_type", "source", "sheet_type",
                                         "flag",   "outcome", "target", "state",    "value"};
    return identifiers.contains(key) ? sentenceCase(text) : text;
}

} // namespace

QString displayText(const Record& record, const Column& column) {
    const QVariant value = record.value(column.key);
    if (value.isNull()) {
        const bool isPersonal = column.key == "project_path" && record.stream().column(field::projectId) != nullptr &&
                                record.value(field::projectId).isNull();
        return isPersonal ? Tr::tr("Personal space") : QString();
    }
    switch (column.type) {
    case Type::Integer:
        return QLocale().toString(value.toLongLong());
    case Type::Boolean:
        return value.toBool() ? Tr::tr("Yes") : Tr::tr("No");
    case Type::Time:
        return relativeTime(parseTime(value.toString()));
    case Type::List:
        return value.toStringList().join(", ");
    case Type::Text:
        break;
    }
    return wordsFor(record, column.key, value.toString());
}

QString displayText(const QString& key, const QVariant& value) {
    const QString text = plainText(value);
    if (value.isNull()) {
        return {};
    }
    if (key.endsWith("_at")) {
        return relativeTime(parseTime(text));
    }
    if (value.typeId() == QMetaType::Bool) {
        return value.toBool() ? Tr::tr("Yes") : Tr::tr("No");
    }
    if (key == "bytes") {
        return QLocale().formattedDataSize(value.toLongLong(), 1, QLocale::DataSizeTraditionalFormat);
    }
    if (key == "saving") {
        return QLocale().toString(value.toDouble(), 'f', 2);
    }
    if (key.endsWith("_change")) {
        const qint64 change = value.toLongLong();
        return change == 0 ? QString(QChar(0x00B7)) : (change > 0 ? "+" : "") + QLocale().toString(change);
    }
    if (value.typeId() == QMetaType::LongLong || value.typeId() == QMetaType::Double) {
        return QLocale().toString(value.toLongLong());
    }
    if (key == "kind" || key.endsWith("site_role")) {
        return key == "kind" ? kindLabel(text) : roleLabel(text);
    }
    return isState(key) ? sentenceCase(text) : text;
}

QString columnLabel(const QString& key) {
    static const QHash<QString, QString> labels{{"owner_name", Tr::tr("Owner")},
                                                {"user_name", Tr::tr("User")},
                                                {"total_view_count", Tr::tr("Views")},
                                                {"location", Tr::tr("In")},
                                                {"item_count", Tr::tr("Items")},
                                                {"job_count", Tr::tr("Jobs")},
                                                {"latest_at", Tr::tr("Latest")},
                                                {"datasources", Tr::tr("Data sources")},
                                                {"site_name", Tr::tr("Site")},
                                                {"source_name", Tr::tr("Data source")},
                                                {"applied_at", Tr::tr("When")},
                                                {"synced_at", Tr::tr("Synced")},
                                                {"last_accessed_at", Tr::tr("Last used")},
                                                {"step_count", Tr::tr("Steps")},
                                                {"last_login_at", Tr::tr("Last sign-in")},
                                                {"updated_at", Tr::tr("Modified")},
                                                {"personal", Tr::tr("Personal account of")},
                                                {"embedded", Tr::tr("Embed a password")},
                                                {"mentions", Tr::tr("Accounts, hosts and tables")},
                                                {"earlier_site_role", Tr::tr("Was")},
                                                {"seen_at", Tr::tr("Seen")},
                                                {"megabytes", Tr::tr("Size (MB)")},
                                                {"workbooks_change", Tr::tr("± workbooks")},
                                                {"datasources_change", Tr::tr("± sources")},
                                                {"flows_change", Tr::tr("± flows")},
                                                {"megabytes_change", Tr::tr("± MB")},
                                                {"last_viewed_at", Tr::tr("Last viewed")},
                                                {"started_at", Tr::tr("Started")},
                                                {"saved_at", Tr::tr("Saved")},
                                                {"archived_mb", Tr::tr("In archive (MB)")},
                                                {"freed_mb", Tr::tr("Freed (MB)")},
                                                {"bytes", Tr::tr("Size")},
                                                {"tally", Tr::tr("Outcome")},
                                                {"first_reason", Tr::tr("First user")},
                                                {"second_reason", Tr::tr("Second user")},
                                                {"name", Tr::tr("Name")},
                                                {"kind", Tr::tr("Kind")},
                                                {"project", Tr::tr("Project")},
                                                {"plan", Tr::tr("Plan")},
                                                {"reason", Tr::tr("Reason")},
                                                {"evidence", Tr::tr("Evidence")},
                                                {"detail", Tr::tr("Detail")},
                                                {"status", Tr::tr("Status")},
                                                {"cause", Tr::tr("Cause")},
                                                {"certainty", Tr::tr("Certainty")},
                                                {"site_role", Tr::tr("Site role")}};
    return labels.value(key, sentenceCase(key));
}

QString withLocalTimes(QString text) {
    static const QRegularExpression iso(R"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z)");
    for (const QRegularExpressionMatch& match : iso.globalMatch(QString(text))) {
        text.replace(match.captured(),
                     QLocale().toString(parseTime(match.captured()).toLocalTime(), "d MMM yyyy, HH:mm"));
    }
    return text;
}

QString kindLabel(const QString& kind) {
    const QString label = lookOf(kind).singular;
    return label.isEmpty() ? sentenceCase(kind) : label;
}

QString exactTime(const QString& iso) {
    const QDateTime local = parseTime(iso).toLocalTime();
    return QLocale().toString(local, "d MMM yyyy, HH:mm:ss t");
}

Tone toneOf(const QString& key, const QString& text) {
    static const QHash<QString, Tone> tones{{"success", Tone::Good},
                                            {"done", Tone::Good},
                                            {"complete", Tone::Good},
                                            {"added", Tone::Good},
                                            {"partial", Tone::Warning},
                                            {"conflict", Tone::Warning},
                                            {"unknown", Tone::Warning},
                                            {"cancelled", Tone::Warning},
                                            {"failed", Tone::Bad},
                                            {"removed", Tone::Bad},
                                            {"succeeded", Tone::Good},
                                            {"delivered", Tone::Good},
                                            {"accepted", Tone::Good},
                                            {"timed_out", Tone::Warning},
                                            {"used", Tone::Bad},
                                            {"possible", Tone::Warning},
                                            {"benefits", Tone::Good},
                                            {"ok", Tone::Good},
                                            {"failing", Tone::Warning},
                                            {"probably suspended", Tone::Bad},
                                            {"sent", Tone::Good},
                                            {"drafted", Tone::Good},
                                            {"due", Tone::Warning},
                                            {"differs", Tone::Warning},
                                            {"keep", Tone::Good},
                                            {"ready", Tone::Good},
                                            {"blocked", Tone::Bad},
                                            {"missing", Tone::Bad},
                                            {"newer", Tone::Warning},
                                            {"revoke", Tone::Bad},
                                            {"gained", Tone::Good},
                                            {"lost", Tone::Bad},
                                            {"uncertified_source", Tone::Warning}};

    if (key == "consecutive_failed_count" || key == "failing") {
        return text.toInt() > 0 ? Tone::Bad : Tone::Plain;
    }
    // Use is bad news only for a change that would break it.
    if (text == "used" && key == "state") {
        return Tone::Plain;
    }
    return isState(key) ? tones.value(text.toLower()) : Tone::Plain;
}

bool isState(const QString& key) {
    static const QStringList keys{"status",    "state",    "outcome", "verdict", "change",
                                  "certainty", "relation", "result",  "decision"};
    return keys.contains(key);
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? QString() : "<p style='white-space:pre-wrap'>" + text.left(2000).toHtmlEscaped() + "</p>";
}

} // namespace tw
