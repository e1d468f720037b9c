#include "ui/features/documents/fieldpane.h"

#include "services/core/text.h"
#include "services/documents/captions.h"
#include "services/documents/formula.h"
#include "ui/kit/theme.h"

namespace tw {

FieldPane::FieldPane() : m_text(new QTextBrowser), m_graph(new MapView) {
    m_text->setObjectName("fieldDetails");
    m_text->setAccessibleName(tr("The selected field"));
    m_text->setOpenLinks(false);
    m_text->setPlaceholderText(tr("Select a field to see its formula, what it uses and what uses it."));
    setChildrenCollapsible(false);
    addWidget(m_text);
    addWidget(m_graph);
    setSizes({400, 600});
    connect(m_text, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) { follow(link.path().toLongLong()); });
    connect(
        m_graph, &GraphView::activated, this, [this](const AssetMap::Asset& asset) { follow(asset.id.toLongLong()); },
        Qt::QueuedConnection);
}

qint64 FieldPane::addAsset(const QString& kind, const FieldName& name, const QString& caption, const QString& note) {
    qint64& number = m_numbers[{kind, name}];
    if (number == 0) {
        number = m_numbers.size();
        m_map.assets[number] = {kind, QString::number(number), caption, note};
    }
    return number;
}

void FieldPane::setDocument(const Document& document) {
    const Captions captions(document);
    const auto connectAssets = [this](qint64 from, qint64 to) {
        m_map.neighbours[int(Direction::Down)][from].append({to, false});
        m_map.neighbours[int(Direction::Up)][to].append({from, false});
    };
    for (const Document::Source& source : document.sources) {
        for (const Document::Field& field : source.fields) {
            const FieldName name{source.name, field.name};
            const qint64 number = addAsset("field", name, field.label(), source.label());
            m_fields[number] = name;
            m_texts[number] = {field.description, captions.inFormula(field.formula, source.name)};
            if (!field.table.isEmpty() && !source.isPublished) {
                connectAssets(addAsset("column", {field.table, field.column}, field.column, field.table), number);
            }
        }
    }
    QSet<std::pair<qint64, qint64>> linked;
    for (const auto& [field, userKind, user] : document.uses) {
        // A join or a filter is drawn as the data source that has it.
        const bool isSheet = userKind == u"sheet" || userKind == u"dashboard";
        const std::pair link(m_numbers.value({"field", field}),
                             user.source.isEmpty() ? addAsset(isSheet ? userKind : "embedded_datasource",
                                                              {userKind, user.name}, user.name, sentenceCase(userKind))
                                                   : m_numbers.value({"field", user}));
        if (link.second != 0 && !linked.contains(link)) {
            linked << link;
            connectAssets(link.first, link.second);
        }
    }
    for (const Document::Sheet& holder : document.sheets) {
        for (const QString& shown : holder.shows) {
            if (const qint64 sheet = m_numbers.value({"sheet", {"sheet", shown}}); sheet != 0) {
                connectAssets(sheet, addAsset("dashboard", {"dashboard", holder.name}, holder.name, tr("Dashboard")));
            }
        }
    }
}

QString FieldPane::linksTo(Direction side) const {
    QStringList links;
    for (const AssetMap::Neighbour& next : m_map.neighbours[int(side)].value(m_map.root)) {
        const AssetMap::Asset asset = m_map.assets.value(next.asset);
        links << (m_fields.contains(next.asset)
                      ? QString("<a href='%1' style='color:%2'>%3</a>")
                            .arg(asset.id, themeColour("link").name(), asset.name.toHtmlEscaped())
                      : QString("%1 (%2)").arg(asset.name, asset.note).toHtmlEscaped());
    }
    return links.isEmpty() ? tr("nothing in this file") : links.join(", ");
}

void FieldPane::showField(const FieldName& field) {
    m_map.root = m_numbers.value({"field", field});

    m_text->clear();
    if (m_map.root != 0) {
        const auto [description, formula] = m_texts.value(m_map.root);
        m_text->setHtml((description.isEmpty() ? QString() : "<p>" + description.toHtmlEscaped() + "</p>") +
                        (formula.isEmpty() ? QString() : formulaHtml(formula, isDarkTheme())) +
                        QString("<p><b>%1</b> %2</p><p><b>%3</b> %4</p>")
                            .arg(tr("Uses:"), linksTo(Direction::Up), tr("Used by:"), linksTo(Direction::Down)));
    }
    m_graph->showMap(m_map);
}

void FieldPane::follow(qint64 asset) {
    if (m_fields.contains(asset)) {
        emit fieldWanted(m_fields.value(asset));
    }
}

} // namespace tw
