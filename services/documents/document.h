#pragma once

#include "services/domain/codec.h"

#include <QHash>
#include <QIODevice>

namespace tw {

/// A field or a set, by its source's name and its own. Where the source is understood, that is empty.
struct FieldName {
    QString source;
    QString name;

    void code(Codec& codec);
    bool operator==(const FieldName&) const = default;
};

inline size_t qHash(const FieldName& field, size_t seed = 0) {
    return qHashMulti(seed, field.source, field.name);
}

/// What a workbook or data source file says. It never holds a password. The numbers of its enums are stored in caches.
struct Document {
    struct Link {
        /// Of a named connection.
        QString name;
        QString type;
        QString server;
        QString port;
        QString database;
        QString user;
        QString file;
        QString initialSql;
        /// What else chooses the data, such as "schema" or "warehouse".
        QMap<QString, QString> settings;

        void code(Codec& codec);
    };

    /// A leaf of a source's joins, unions and relationships.
    struct Relation {
        enum class Type { Table, CustomSql, StoredProcedure };

        Type type = Type::Table;
        /// As the file writes it.
        QString table;
        QString sql;
        /// The name of its `Link`.
        QString link;

        void code(Codec& codec);
    };

    /// By rising strength.
    enum class Use {
        None,
        Mentioned, ///< Only by a colour, a hierarchy, an idle set or the like.
        Needed,
    };
    /// Which filter depends on a field, by rising reach.
    enum class Applied { Nowhere, Sheet, Source };

    struct Field {
        QString name;
        /// Empty if it has none.
        QString caption;
        QString datatype;
        QString formula;
        bool isHidden = false;
        bool isSet = false;
        /// The document defines it, as a calculation, a bin, a group or a set.
        bool isDerived = false;
        /// It is a calculation that was left empty.
        bool hasEmptyFormula = false;
        /// Its own text calls a user function.
        bool isUserFilter = false;
        /// The `Relation::table` and the column that it reads, if any.
        QString table;
        QString column;
        QList<FieldName> needs;
        Use use = Use::None;
        Applied applied = Applied::Nowhere;

        QString label() const { return caption.isEmpty() ? name : caption; }
        void code(Codec& codec);
    };

    /// Something that changes which rows people see, and is known only by a hash of its XML. Caches do not store it.
    struct Definition {
        enum class Type { Join, Filter, Set, Grouping, SharedFilter, Action, Blend };

        Type type = Type::Join;
        /// The name of its source. Empty for an action.
        QString source;
        /// Of the field, of the joined tables, or its own.
        QString name;
        QString digest;
        /// Of a filter: a hash of just the members that it keeps.
        QString members;
    };

    struct Source {
        QString name;
        QString caption;
        /// Of the published source that it connects to, if it does.
        QString contentUrl;
        bool isPublished = false;
        QList<Link> links;
        QList<Relation> relations;
        /// With its sets.
        QList<Field> fields;
        /// The fields that its keys and filters name, which every sheet on it depends on.
        QStringList alwaysNeeds;
        /// What sheets list as its fields, though it does not.
        QStringList undeclared;
        /// Its extract is set to add new rows. Caches do not store this.
        bool isIncremental = false;

        QString label() const { return caption.isEmpty() ? name : caption; }
        void code(Codec& codec);
    };

    struct Parameter {
        QString name;
        QString caption;
        QString datatype;
        QString value;

        void code(Codec& codec);
    };

    struct Sheet {
        enum class Type { Worksheet, Dashboard, Story };

        QString name;
        Type type = Type::Worksheet;
        bool isHidden = false;
        /// A hash of its XML, whatever the quotes and the order of attributes.
        QString definition;
        QStringList sources;
        QList<FieldName> fields;
        /// The sheets that a dashboard or a story shows.
        QStringList shows;
        /// The fields that its own filters name. Caches do not store them.
        QList<FieldName> filters;

        void code(Codec& codec);
    };

    /// XML that no row of a difference compares. Caches do not store it.
    struct Remainder {
        /// For people: "the aliases of Orders".
        QString label;
        QString digest;
        /// It belongs to something that has a row of its own when it is added or removed.
        bool hasOwnRow = false;
        /// The parts of a difference whose rows for the same source account for a change to it.
        QStringList explainedBy;
        QString source;
    };

    bool isWorkbook = false;
    QList<Source> sources;
    QList<Parameter> parameters;
    QList<Sheet> sheets;
    QList<Definition> definitions;
    /// By a key that is the same in another version of the file.
    QHash<QString, Remainder> remainders;
    /// The fields that filters name which all sheets on a source share. Caches do not store them.
    QList<FieldName> sharedFilters;

    /// Of the published sources that it connects to, each once.
    QStringList contentUrls() const;

    void code(Codec& codec);
    QString toJson() const;
    static Document fromJson(const QString& json);
};

/// Reads a .twb, .twbx, .tds or .tdsx file, and no other member of a package. Throws Fault::BadInput, saying what is
/// wrong but not naming the file.
Document parseDocument(const QString& path);
/// The same for XML that is no file.
Document parseDocument(QIODevice& xml);
/// The same, with a whole message that names the file.
Document readDocument(const QString& path);

} // namespace tw
