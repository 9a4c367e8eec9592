<?xml version="1.0" encoding="utf-8"?>
{% set home = address ~ language ~ "/" %}
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ language }}">
<id>{{ home }}</id>
<title>{{ site_title }}</title>
<subtitle>{{ t("site.description") }}</subtitle>
<link href="{{ home }}"/>
<link rel="self" href="{{ home }}feed.xml"/>
<author><name>{{ site_title }}</name></author>
<updated>{{ posts[0].front.date if posts else league.as_of }}T00:00:00Z</updated>
{% for post in posts %}
<entry>
<id>{{ home }}posts/{{ post.slug }}/</id>
<title>{{ post.title }}</title>
<link href="{{ home }}posts/{{ post.slug }}/"/>
<updated>{{ post.front.date }}T00:00:00Z</updated>
<summary>{{ post.description }}</summary>
{% for category in post.front.categories %}
<category term="{{ category }}"/>
{% endfor %}
</entry>
{% endfor %}
</feed>
