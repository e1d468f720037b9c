#include "models/display.h"

#include "services/access/capabilities.h"
#include "services/cache/sitechange.h"
#include "services/core/text.h"
#include "services/domain/projecttree.h"

#include <QLocale>
#include <QRegularExpression>

namespace tw {

namespace {

/// The kind of item is not known here, so a capability that has another name on a project gets both names.
QString capabilitiesText(const QStringList& names) {
    QStringList labels;
    for (const QString& name : names) {
        const auto kind = std::ranges::find_if(securedKinds(), [&name](Kind each) {
            return each != Kind::Project && findCapability(each, name) != nullptr;
        });
        const QString label = capabilityLabel(kind == securedKinds().end() ? Kind::Project : *kind, name);
        const Capability* onProject = findCapability(Kind::Project, name);
        labels << (onProject == nullptr || onProject->label == label ? label
                                                                     : Tr::tr("%1 or %2").arg(label, onProject->label));
    }
    return labels.join(", ");
}

/// The column that changed, for a row of the site's change history. Null if it is not known.
const Column* changedColumn(const Record& change) {
    const Stream* kind = findKind(change[field::kind]);
    return kind != nullptr ? kind->column(change.text(QString("field"))) : nullptr;
}

/// The history keeps each value as text, and a list with commas between its entries.
QString changedValueText(const Record& change, const QString& text) {
    const Column* column = changedColumn(change);
    if (column == nullptr && change[field::kind] == kindName(Kind::Permission)) {
        // A rule that was added or removed.
        QStringList parts;
        for (const auto& [mode, capabilities] : partsOfRuleSummary(text)) {
            parts << (mode == "Allow" ? Tr::tr("Allow %1.") : Tr::tr("Deny %1.")).arg(capabilitiesText(capabilities));
        }
        return parts.join(' ');
    }

    if (column == nullptr || text.isEmpty()) {
        return text;
    }
    if (column->look == Look::Capabilities) {
        return capabilitiesText(text.split(QRegularExpression(R"([^\w]+)"), Qt::SkipEmptyParts));
    }
    switch (column->type) {
    case Type::Time:
        return forTheWindow(text);
    case Type::Boolean:
        return displayText(*column, text == "true" || text == "1");
    case Type::List:
        return text;
    default:
        return displayText(*column, text);
    }
}

QString changedFieldText(const Record& change) {
    const Column* column = changedColumn(change);
    return column != nullptr && column->label != column->key
               ? column->label
               : sentenceCase(change.text(QString("field")).remove("_id"));
}

QString changeSummary(const Record& change) {
    if (change.text(QString("field")).isEmpty()) {
        return Tr::tr("%1: %2 %3")
            .arg(sentenceCase(change.text(QString("change"))), kindLabel(change[field::kind]).toLower(), change.name());
    }
    const auto value = [&change](const char* key) {
        const QString text = changedValueText(change, change.text(QString(key)));
        return text.isEmpty() ? Tr::tr("none") : text;
    };
    const QString whose = change[field::kind] == kindName(Kind::Permission) ? change.name() + ", " : QString();
    return Tr::tr("%1%2: %3 → %4").arg(whose, changedFieldText(change), value("before_text"), value("after_text"));
}

} // namespace

QString displayText(const Column& column, const QVariant& value) {
    if (value.isNull()) {
        return {};
    }
    const QString text = plainText(value);
    switch (column.look) {
    case Look::Kind:
        return kindLabel(text);
    case Look::Role:
        return roleLabel(text);
    case Look::Capabilities:
        return capabilitiesText(value.toStringList());
    case Look::Certainty:
        return QHash<QString, QString>{
            {"used", Tr::tr("Breaks")}, {"possible", Tr::tr("May break")}, {"connected", Tr::tr("No use found")}}
            .value(text, sentenceCase(text));
    case Look::Word:
    case Look::State:
    case Look::Lock:
    case Look::ChangedField:
        return sentenceCase(text);
    case Look::Date:
        return text;
    case Look::Bytes:
        return QLocale().formattedDataSize(value.toLongLong(), 1, QLocale::DataSizeTraditionalFormat);
    case Look::Money:
        return QLocale().toString(value.toDouble(), 'f', 2);
    case Look::Difference:
        return value == 0 ? QString(QChar(0x00B7))
                          : (value.toLongLong() > 0 ? "+" : "") + QLocale().toString(value.toLongLong());
    default:
        break;
    }
    switch (column.type) {
    case Type::Integer:
        return QLocale().toString(value.toLongLong());
    case Type::Decimal:
        return QLocale().toString(value.toDouble());
    case Type::Boolean:
        return value.toBool() ? Tr::tr("Yes") : Tr::tr("No");
    case Type::Time:
        return relativeTime(parseTime(text));
    case Type::List:
        return value.toStringList().join(", ");
    case Type::Text:
        break;
    }
    return text;
}

QString displayText(const Record& record, const Column& column) {
    const QVariant value = record.value(column.key);
    if (column.look == Look::Place && value.isNull() && record.value(field::projectId).isNull()) {
        return Tr::tr("Personal space");
    }
    if (column.look == Look::Lock && !value.isNull()) {
        return record[field::isUnderLock] == true ? Tr::tr("Locked by a project above") : modeLabel(modeOf(record));
    }
    if (column.look == Look::JobName && !value.isNull() && value == record.value(field::jobType)) {
        return Tr::tr("%1 (item not known)").arg(sentenceCase(value.toString()));
    }
    if (!value.isNull() && record.kind() == Kind::Change) {
        switch (column.look) {
        case Look::ChangedField:
            return changedFieldText(record);
        case Look::ChangedValue:
            return changedValueText(record, value.toString());
        case Look::ChangeSummary:
            return changeSummary(record);
        default:
            break;
        }
    }
    return displayText(column, value);
}

QString comparisonLabel(Type type, Comparison comparison) {
    QStringList labels{Tr::tr("is"),      Tr::tr("is not"),      Tr::tr("is under"), Tr::tr("is at most"),
                       Tr::tr("is over"), Tr::tr("is at least"), Tr::tr("contains"), Tr::tr("does not contain")};
    if (type == Type::Time || type == Type::Text) {
        labels =
            labels.mid(0, 2) +
            QStringList{Tr::tr("is before"), Tr::tr("is on or before"), Tr::tr("is after"), Tr::tr("is on or after")} +
            labels.mid(6);
    } else if (type == Type::List) {
        labels = QStringList{Tr::tr("has"), Tr::tr("does not have")} + labels.mid(2);
    }
    return labels[int(comparison)];
}

QString describeCondition(const Column& column, const Condition& condition) {
    QString value = condition.value.trimmed();
    if (value.isEmpty()) {
        return (condition.comparison == Comparison::Is ? Tr::tr("%1 is empty") : Tr::tr("%1 is not empty"))
            .arg(column.label);
    }
    if (column.type == Type::Boolean) {
        value = displayText(column, QStringList{"true", "yes", "1"}.contains(value.toLower()));
    } else if (column.type == Type::Time && !value.contains('-')) {
        const QDateTime then = parseTime(parseTimeSpan(value).value_or(TimeSpan()).from);
        const int days = int((then.secsTo(QDateTime::currentDateTimeUtc()) + 60) / 86'400);
        value = days > 0 ? Tr::tr("%Ln day(s) ago", nullptr, days) : (then.isValid() ? relativeTime(then) : value);
    } else if (column.type == Type::Text &&
               (condition.comparison == Comparison::Is || condition.comparison == Comparison::IsNot)) {
        value = displayText(column, value);
    }
    return QStringList{column.label, comparisonLabel(column.type, condition.comparison), value}.join(' ');
}

QString forTheWindow(QString text) {
    static const QRegularExpression advice(R"(\s*)" + QRegularExpression::escape(Tr::tr("On the command line, ")) +
                                           R"(.*?(\.(?=\s|$)|$))");
    text.remove(advice);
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

Tone toneOfState(const QString& word) {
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
                                            {"mended", Tone::Good},
                                            {"accepted", Tone::Good},
                                            {"timed_out", Tone::Warning},
                                            {"high", Tone::Bad},
                                            {"medium", Tone::Warning},
                                            {"possible", Tone::Warning},
                                            {"benefits", Tone::Good},
                                            {"ok", Tone::Good},
                                            {"taken", Tone::Good},
                                            {"same", Tone::Good},
                                            {"empty", Tone::Warning},
                                            {"unproven", Tone::Warning},
                                            {"different", Tone::Bad},
                                            {"emptied", Tone::Bad},
                                            {"broken", Tone::Bad},
                                            {"failing", Tone::Warning},
                                            {"probably suspended", Tone::Bad},
                                            {"sent", Tone::Good},
                                            {"drafted", Tone::Good},
                                            {"due", Tone::Warning},
                                            {"differs", Tone::Warning},
                                            {"keep", Tone::Good},
                                            {"reclaimed", Tone::Good},
                                            {"ready", Tone::Good},
                                            {"blocked", Tone::Bad},
                                            {"missing", Tone::Bad},
                                            {"newer", Tone::Warning},
                                            {"revoke", Tone::Bad},
                                            {"gained", Tone::Good},
                                            {"lost", Tone::Bad},
                                            {"uncertified_source", Tone::Warning}};

    return tones.value(word.toLower());
}

Tone toneOf(const Column& column, const QVariant& value) {
    switch (column.look) {
    case Look::Failures:
        return value.toInt() > 0 ? Tone::Bad : Tone::Plain;
    case Look::Certainty:
        return value == "used" ? Tone::Bad : toneOfState(value.toString());
    case Look::State:
        return toneOfState(value.toString());
    default:
        return Tone::Plain;
    }
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? QString() : "<p style='white-space:pre-wrap'>" + text.left(2000).toHtmlEscaped() + "</p>";
}

} // namespace tw
