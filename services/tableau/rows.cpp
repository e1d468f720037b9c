#include "services/tableau/rows.h"

#include "services/core/error.h"
#include "services/core/text.h"

#include <QRegularExpression>

namespace tw {
namespace {

/// Visits the attribute in every element that the path leads to.
template <typename Visit>
void visitSource(const XmlNode& node, const QStringList& path, qsizetype depth, const Visit& visit) {
    if (depth + 1 == path.size()) {
        const bool wantsName = path[depth] == u"*" && !node.children.empty();
        if (const QString value = wantsName ? node.children.front().name : node.attribute(path[depth]);
            !value.isNull()) {
            visit(value);
        }
        return;
    }
    for (const XmlNode& child : node.children) {
        if (child.name == path[depth]) {
            visitSource(child, path, depth + 1, visit);
        }
    }
}

QVariant typed(const Column& column, const QString& text) {
    switch (column.type) {
    case Type::Integer: {
        bool valid = false;
        const qint64 number = text.toLongLong(&valid);
        return valid ? number : QVariant();
    }
    case Type::Boolean:
        if (text.compare(u"true", Qt::CaseInsensitive) == 0 || text == u"1") {
            return true;
        }
        return text.compare(u"false", Qt::CaseInsensitive) == 0 || text == u"0" ? false : QVariant();
    case Type::Time: {
        const QDateTime time = parseTime(text);
        if (!time.isValid()) {
            return {};
        }
        return text.size() == 20 && text.endsWith(u'Z') ? text : isoTime(time);
    }
    default:
        if (column.originOnly) {
            return originOf(QUrl(text));
        }
        // For a group, that is Tableau's way to say none.
        if (column.key == field::minimumSiteRole && text == u"Unlicensed") {
            return {};
        }
        return column.internal && text.isEmpty() ? QVariant() : text;
    }
}

QVariant valueFrom(const Column& column, const XmlNode& element) {
    QStringList found;
    for (const QStringList& source : column.sources) {
        if (found.isEmpty()) {
            visitSource(element, source, 0, [&](const QString& value) { found << value; });
        }
    }
    if (column.type == Type::List) {
        return found;
    }
    return found.isEmpty() ? QVariant() : typed(column, found.first());
}

/// Made if it is not there.
XmlNode& childNamed(XmlNode& element, const QString& name) {
    const auto found = std::ranges::find(element.children, name, &XmlNode::name);
    return found != element.children.end() ? *found : element.children.emplace_back(XmlNode{.name = name});
}

Page wellFormedPage(const Stream& stream, const QByteArray& bytes) {
    Page page;
    // Row by row, since some lists have no pages.
    const XmlNode reply = parseXml(bytes, stream.element, [&](const XmlNode& element) {
        if (Record record = recordFrom(stream, element); !record.id().isEmpty()) {
            page.records << std::move(record);
        }
    });
    const XmlNode& pagination = reply.child("pagination");
    bool counted = false;
    const qint64 total = pagination.attribute("totalAvailable").toLongLong(&counted);
    page.total = counted && total >= 0 ? total : -1;
    page.size = pagination.attribute("pageSize").toInt();
    page.number = pagination.attribute("pageNumber").toInt();
    if (reply.child(stream.element.first()).isNull() && page.total != 0) {
        throw Error(Fault::Malformed,
                    Tr::tr("Tableau's reply contains no list of %1. A proxy or gateway may be in the way; try again.")
                        .arg(stream.plural.toLower()));
    }
    return page;
}

/// Cuts the list's text at the start of each row, and reads each piece on its own. What is around them must be whole.
Page pageRowByRow(const Stream& stream, const QByteArray& bytes) {
    const QByteArray opening = '<' + stream.element.first().toUtf8() + '>';
    const QByteArray closing = "</" + opening.mid(1);
    const qsizetype start = bytes.indexOf(opening) + opening.size();
    const qsizetype end = bytes.lastIndexOf(closing);
    if (start < opening.size() || end < start) {
        return wellFormedPage(stream, bytes);
    }
    Page page = wellFormedPage(stream, bytes.first(start) + bytes.sliced(end));
    // As Latin-1, so that a position in the text is one in the bytes.
    const QString rows = QString::fromLatin1(bytes.sliced(start, end - start));
    for (const QString& row :
         rows.split(QRegularExpression("(?=<" + stream.element[1] + "[\\s>])"), Qt::SkipEmptyParts)) {
        try {
            page.records << wellFormedPage(stream,
                                           "<tsResponse>" + opening + row.toLatin1() + closing + "</tsResponse>")
                                .records;
        } catch (const Error&) {
            ++page.unreadable;
        }
    }
    return page;
}

} // namespace

QString originOf(const QUrl& address) {
    return address.toString(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment);
}

Record recordFrom(const Stream& stream, const XmlNode& element) {
    Record record(stream);
    for (qsizetype index = 0; index < stream.columns.size(); ++index) {
        if (!stream.columns[index].sources.isEmpty()) {
            record.set(index, valueFrom(stream.columns[index], element));
        }
    }
    return record;
}

Page pageFrom(const Stream& stream, const QByteArray& bytes) {
    try {
        return wellFormedPage(stream, bytes);
    } catch (const Error& error) {
        if (error.fault() != Fault::Malformed) {
            throw;
        }
    }
    return pageRowByRow(stream, bytes);
}

bool showsAll(const Record& reply, const Values& values) {
    return !reply.isNull() && std::ranges::all_of(values.keys(), [&](const QString& key) {
        return !reply.value(key).isNull() && reply.text(key) == values[key];
    });
}

Record completed(Record reply, const Record& known) {
    for (qsizetype index = 0; index < known.values().size(); ++index) {
        if (reply.values()[index].isNull()) {
            reply.set(index, known.values()[index]);
        }
    }
    return reply;
}

XmlNode elementFor(const Stream& stream, const Values& values) {
    XmlNode element{.name = stream.element.last()};
    for (const Column& column : stream.columns) {
        if (values.has(column.key) && !column.sources.isEmpty()) {
            const QStringList& source = column.sources.first();
            XmlNode& node = source.size() == 1 ? element : childNamed(element, source.first());
            node.attributes.emplace_back(source.last(), values[column.key]);
        }
    }
    return element;
}

Record itemFrom(const Stream& stream, const XmlNode& reply, const QString& askedId) {
    // Some replies wrap the item as their list does.
    for (qsizetype depth = 1; depth <= stream.element.size(); ++depth) {
        if (const XmlNode* element = reply.descendants(stream.element.last(depth)).value(0)) {
            Record record = recordFrom(stream, *element);
            if (record.id().isEmpty() && stream.isListedInPart) {
                record.set(field::id, askedId);
            }
            return record.id().isEmpty() ? Record() : record;
        }
    }
    return {};
}

} // namespace tw
