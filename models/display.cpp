#include "models/display.h"

#include "services/access/capabilities.h"
#include "services/core/text.h"
#include "services/domain/projecttree.h"

#include <QLocale>
#include <QRegularExpression>

namespace tw {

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
    case Look::Word:
    case Look::State:
    case Look::Certainty:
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
    const Stream* kind = column.look == Look::ChangedField ? findKind(record[field::kind]) : nullptr;
    const Column* changed = kind != nullptr ? kind->column(value.toString()) : nullptr;
    return changed != nullptr && changed->label != changed->key ? changed->label : displayText(column, value);
}

QString comparisonLabel(Type type, Comparison comparison) {
    QStringList labels{Tr::tr("is"),      Tr::tr("is not"),      Tr::tr("is under"), Tr::tr("is at most"),
                       Tr::tr("is over"), Tr::tr("is at least"), Tr::tr("contains"), Tr::tr("does not contain")};
    if (type == Type::Time || type == Type::Text) {
        labels = labels.mid(0, 2) +
                 QStringList{Tr::tr("is before"), Tr::tr("is up to"), Tr::tr("is after"), Tr::tr("is from")} +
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
                                            {"accepted", Tone::Good},
                                            {"timed_out", Tone::Warning},
                                            {"high", Tone::Bad},
                                            {"medium", Tone::Warning},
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
